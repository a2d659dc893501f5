// Command release builds the archives that people download. .ci/release runs it:
//
//	release FOLDER [OS/ARCH...]
//
// Nothing of the machine or the moment gets into an archive, so one commit and one
// version of Go always give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

const program = "ecs-sandbox"

var allTargets = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// completions names the script of each shell as that shell looks for it.
var completions = map[string]string{
	"bash": program + ".bash", "zsh": "_" + program, "fish": program + ".fish", "powershell": program + ".ps1",
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: release FOLDER [OS/ARCH...]")
	}
	targets := os.Args[2:]
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(os.Args[1], targets); err != nil {
		log.Fatal(err)
	}
}

func release(folder string, targets []string) error {
	head, err := readCommit()
	if err != nil {
		return err
	}
	common, err := commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, name := range targets {
		log.Print("building for ", name)
		goos, goarch, _ := strings.Cut(name, "/")
		archiveName, archive, err := target{goos, goarch}.archive(head, common)
		if err != nil {
			return err
		}
		if err := write(filepath.Join(folder, archiveName), archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), archiveName)
	}
	return write(filepath.Join(folder, "SHA256SUMS"), sums.Bytes())
}

func write(path string, data []byte) error {
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}

// commonFiles returns what every archive holds: the manual and the completions.
func commonFiles() (files, error) {
	common := files{}
	listed, err := output(nil, "git", "ls-files", "README.md", "docs")
	if err != nil {
		return nil, err
	}
	for name := range strings.FieldsSeq(listed) {
		if common[name], err = os.ReadFile(name); err != nil {
			return nil, err
		}
	}
	for shell, name := range completions {
		script, err := output(nil, "go", "run", ".", "completion", shell)
		if err != nil {
			return nil, err
		}
		common["completions/"+name] = []byte(script)
	}
	return common, nil
}
