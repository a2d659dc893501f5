package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// noFusing keeps the compiler from fusing a multiplication and an addition, which it
// does on arm64 and which rounds differently. It is a flag for debugging, so CI proves
// that it still works by replaying amd64's recordings on the arm64 build.
const noFusing = "-gcflags=all=-d=fmahash=qn"

const versionVariable = "github.com/ecs-sandbox/ecs-sandbox/tui/cli.releaseVersion"

type commit struct {
	hash     string
	time     time.Time
	modified bool
}

func readCommit() (commit, error) {
	line, err := output(nil, "git", "log", "-1", "--format=%H %ct")
	if err != nil {
		return commit{}, err
	}
	hash, seconds, _ := strings.Cut(strings.TrimSpace(line), " ")
	unix, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil {
		return commit{}, err
	}
	changes, err := output(nil, "git", "status", "--porcelain")
	return commit{hash, time.Unix(unix, 0).UTC(), changes != ""}, err
}

func (c commit) version() string {
	version := c.time.Format(time.DateOnly) + ", commit " + c.hash
	if c.modified {
		version += ", with changes"
	}
	return version
}

type target struct{ goos, goarch string }

func (t target) env() []string {
	return []string{"GOOS=" + t.goos, "GOARCH=" + t.goarch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off"}
}

func (t target) archive(head commit, common files) (name string, archive []byte, err error) {
	contents, executable := maps.Clone(common), program
	if t.goos == "windows" {
		executable += ".exe"
	}
	if contents[executable], err = t.build(head); err != nil {
		return "", nil, err
	}
	if err := t.addLicences(contents); err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("%s-%s-%s", program, t.goos, t.goarch)
	if t.goos == "windows" {
		archive, err = contents.zip(folder, head.time)
		return folder + ".zip", archive, err
	}
	archive, err = contents.tarGzip(folder, head.time)
	return folder + ".tar.gz", archive, err
}

func (t target) build(head commit) ([]byte, error) {
	scratch, err := os.MkdirTemp("", program)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path, linker := filepath.Join(scratch, program), fmt.Sprintf("-ldflags=-s -w -X '%s=%s'", versionVariable, head.version())
	if _, err := output(t.env(), "go", "build", "-trimpath", "-buildvcs=false", noFusing, linker, "-o", path, "."); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// output runs a command, and returns what it printed.
func output(env []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return string(printed), nil
}
