package machine_test

import (
	"testing"

	"pairlab/model/machine"
)

func TestParseLabel(t *testing.T) {
	for text, want := range map[string]machine.Label{
		"coin/unlock":                 {Event: "coin", Action: "unlock"},
		"a/b":                         {Event: "a", Action: "b"},
		"stop /beep":                  {Event: "stop", Action: "beep"},
		"count[98]/beep":              {Event: "count", Guard: "98", Action: "beep"},
		"[a/b > 1]":                   {Guard: "a/b > 1"},
		"f(a/b, c[0]) / x/y":          {Event: "f(a/b, c[0])", Action: "x/y"},
		"disk I/O error / retry":      {Event: "disk I/O error", Action: "retry"},
		"on/off [lit]":                {Event: "on/off", Guard: "lit"},
		"GET /api/users [ok] / reply": {Event: "GET /api/users", Guard: "ok", Action: "reply"},
		"GET / reply":                 {Event: "GET", Action: "reply"},
		"open https://a.example/b":    {Event: "open https://a.example/b"},
		"<b>stop</b> / log":           {Event: "<b>stop</b>", Action: "log"},
		"buffer[0] full [n > 1]":      {Event: "buffer[0] full", Guard: "n > 1"},
	} {
		if got := machine.ParseLabel(text); got != want {
			t.Errorf("%s: got %#v", text, got)
		}
		if event, rest := machine.CutEvent(want.Event); event != want.Event || rest != "" {
			t.Errorf("the event %s does not stay whole as the title of a column", want.Event)
		}
	}
}
