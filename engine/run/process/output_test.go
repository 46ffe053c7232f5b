package process

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCaptureKeepsBothEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := capture{limit: rapid.IntRange(1, 40).Draw(t, "limit")}
		chunks := rapid.SliceOf(rapid.StringMatching("[a-z]{0,50}")).Draw(t, "chunks")
		for _, chunk := range chunks {
			_, _ = c.Write([]byte(chunk))
		}
		all, got := strings.Join(chunks, ""), c.output()
		want := all
		if len(all) > c.limit {
			want = all[:c.limit/2] + "\n" + strings.Split(got.Text, "\n")[1] + "\n" + all[len(all)-c.limit+c.limit/2:]
		}
		if got != (Output{Text: want, Size: int64(len(all)), Cut: len(all) > c.limit}) {
			t.Fatalf("got %+v, want %q", got, want)
		}
	})
}
