// Release builds an archive of pairlab for each system, with its manual, man
// pages and shell completions. Run it from the repository root:
//
//	go run ./ui/cli/release VERSION
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"pairlab/ui/cli"
)

const outputFolder = "dist"

type target struct{ system, architecture string }

var targets = []target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./ui/cli/release VERSION")
	}
	for _, t := range targets {
		archive, err := release(t, os.Args[1])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(archive)
	}
}

func release(t target, version string) (archive string, err error) {
	stage, err := os.MkdirTemp("", "pairlab-release")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name := fmt.Sprintf("pairlab-%s-%s-%s", version, t.system, t.architecture)
	folder := filepath.Join(stage, name)
	if err := errors.Join(writeManual(folder, version), build(t, folder, version), os.MkdirAll(outputFolder, 0o755)); err != nil {
		return "", err
	}
	archive, pack := filepath.Join(outputFolder, name+".tar.gz"), packTar
	if t.system == "windows" {
		archive, pack = filepath.Join(outputFolder, name+".zip"), packZip
	}
	out, err := os.Create(archive)
	if err != nil {
		return "", err
	}
	return archive, errors.Join(pack(out, os.DirFS(stage)), out.Close())
}

func build(t target, folder, version string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X pairlab/ui/cli.version="+version, "-o", folder, ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.architecture)
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

func writeManual(folder, version string) error {
	root := cli.Root()
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	readme, err := os.ReadFile("README.md")
	if err := errors.Join(err, os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "README.md"), readme, 0o644),
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")),
		writeManPages(man, version),
		root.GenBashCompletionFileV2(filepath.Join(completions, "pairlab.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_pairlab")),
		root.GenFishCompletionFile(filepath.Join(completions, "pairlab.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "pairlab.ps1")),
	)
}
