package junit

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestMarshalCountsCasesAndKeepsTextAsText(t *testing.T) {
	got, err := Marshal(Suite{Name: "s", Cases: []Case{
		{Name: "a", Elapsed: 1500 * time.Millisecond, Stdout: "<b>\x1b\x00"},
		{Name: `"b"`, Status: Failed, Message: "exit status 1", Detail: "x & y"},
		{Name: "c", Status: Errored, Message: "timed out", Stderr: "]]>"},
		{Name: "d", Status: Skipped},
	}})
	if err != nil {
		t.Fatal(err)
	}
	want := `<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="4" failures="1" errors="1" time="1.500">
  <testsuite name="s" tests="4" failures="1" errors="1" time="1.500" skipped="1">
    <testcase name="a" classname="s" time="1.500">
      <system-out>&lt;b&gt;��</system-out>
    </testcase>
    <testcase name="&#34;b&#34;" classname="s" time="0.000">
      <failure message="exit status 1">x &amp; y</failure>
    </testcase>
    <testcase name="c" classname="s" time="0.000">
      <error message="timed out"></error>
      <system-err>]]&gt;</system-err>
    </testcase>
    <testcase name="d" classname="s" time="0.000">
      <skipped></skipped>
    </testcase>
  </testsuite>
</testsuites>
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}
