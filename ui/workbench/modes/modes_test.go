package modes

import (
	"os"
	"path/filepath"
	"testing"

	"pairlab/ui/workbench/screentest"
)

func TestAWorkflowWithSeveralMatricesAsksForTheJob(t *testing.T) {
	const workflow = `on: push
jobs:
  build:
    strategy:
      matrix: {os: [linux, macos], arch: [arm, intel]}
  deploy:
    strategy:
      matrix: {region: [north, south], tier: [free, paid]}
`
	path := filepath.Join(t.TempDir(), "ci.yml")
	if err := os.WriteFile(path, []byte(workflow), 0o644); err != nil {
		t.Fatal(err)
	}
	screen := screentest.Open(t, open, 120, 36, path)
	screen.Want("Which job's matrix?", "build", "deploy")
	screen.Press("down", "enter")
	screen.Want("region", "north")
	screen.WantNot("linux", "Which job")
}
