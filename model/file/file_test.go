package file_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/file"
)

func TestTextIsWrittenBackAsItCame(t *testing.T) {
	for _, c := range []struct {
		bytes    string
		encoding file.Encoding
		want     string
	}{
		{"\xef\xbb\xbfя\r\n", "", "я\r\n"},
		{"\xff\xfeO\x04", "", "я"},
		{"\xfe\xff\x04O", "windows-1252", "я"},
		{"\xff", "windows-1251", "я"},
		{"# \xe9", "", "# \xe9"},
		{"# \xe9", "utf-8", "# \xe9"},
	} {
		text, err := file.Decode([]byte(c.bytes), c.encoding)
		again, encodeErr := text.Bytes()
		if text.Content != c.want || string(again) != c.bytes || errors.Join(err, encodeErr) != nil {
			t.Errorf("%q: read %q, wrote %q, %v, %v", c.bytes, text.Content, again, err, encodeErr)
		}
	}
}

func TestInvalidLocatesTheByte(t *testing.T) {
	const content = "ok \ufffd\nяя\xe9"
	d, bad := file.Invalid(content, model.Span{End: len(content)})
	if !bad || !strings.HasPrefix(d.Error(), "2:3: byte 0xE9") {
		t.Errorf("got %v, %v", d, bad)
	}
}

func TestReadKeepsTheCause(t *testing.T) {
	if _, err := file.Read(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestSaveKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and permission bits are Unix's")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o640), os.Symlink("target", link),
		file.Save(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(target)
	if data, _ := os.ReadFile(target); string(data) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("the target holds %q with mode %v", data, info.Mode())
	}
	if _, err := os.Readlink(link); err != nil {
		t.Error(err)
	}
}

func TestSaveRefusesAReadOnlyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "locked")
	if err := os.WriteFile(path, []byte("old"), 0o444); err != nil {
		t.Fatal(err)
	}
	err := file.Save(path, []byte("new"))
	if data, _ := os.ReadFile(path); string(data) != "old" || err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("the file holds %q after %v", data, err)
	}
}
