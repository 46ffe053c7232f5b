package factors

import (
	"testing"

	"pairlab/ui/workbench"
)

func TestAnExportSaysWhatItWouldLose(t *testing.T) {
	screen := showShop(t)
	writeFile(t, "shop.csv", "Pay,Ship,Notes\ncard,van,took an hour\n")
	screen.Press("x")
	enter(screen, "suite as csv")
	screen.Press("enter", "y")
	screen.Want("would lose the text in its column Notes")
	wantInFile(t, "shop.csv", "took an hour")
	screen.Press("r")
	wantInFile(t, "shop.csv", "cash,van")
}

func TestAnExportKeepsAFeaturesSteps(t *testing.T) {
	screen := showShop(t)
	writeFile(t, "shop.feature", "Feature: shop\nScenario Outline: buy\nWhen I pay by <pay>\nExamples:\n| pay |\n| card |\n")
	screen.Press("x")
	enter(screen, "gherkin")
	screen.Press("enter", "y")
	wantInFile(t, "shop.feature", "When I pay by <pay>", "| pay ", "| cash")
}

func TestAWorkflowIsMadeSmallerAndExported(t *testing.T) {
	const workflow = "jobs:\n  test:\n    strategy:\n      matrix:\n        os: [mac, win]\n        node: ['20', '22']\n" +
		"        slow: [true, false]\n        include: [{os: win, node: '22', shell: pwsh}]\n"
	t.Chdir(t.TempDir())
	writeFile(t, "ci.yml", workflow)
	screen := showSource(t, workbench.Source{Paths: []string{"ci.yml"}})
	screen.Want("8 tests")
	screen.Press("r")
	screen.Want("4 tests")
	screen.Press("x", "enter", "enter")
	wantInFile(t, "ci-export.yml", "include:\n  - os: win\n    node: \"22\"\n    slow: true\n    shell: pwsh\n  - os:")
	wantInFile(t, "ci.yml", workflow)
}
