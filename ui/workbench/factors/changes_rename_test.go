package factors

import (
	"os"
	"testing"

	"pairlab/ui/workbench/screentest"
)

func TestARenamedValueChangesNoRow(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"m.pict": "Country: UK, France\nPlan: a, b\n",
		"m.csv":  "ID,Country,Plan,Result\nT1,UK,a,pass\nT2,UK,b,pass\nT3,France,a,pass\nT4,France,b,pass\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	screen := screentest.Open(t, Open, 140, 50, "m.pict", "m.csv")
	screen.Press("2", "enter", "ctrl+u")
	screen.Type("Britain")
	screen.Press("enter")
	screen.ClickOn("Changes")
	screen.Want("was named UK")
	screen.WantNot("retest", "missing:")
}
