package gofolder

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

var (
	lacksSandbox = regexp.MustCompile(`(provid(es|ing) package|downloading) github\.com/ecs-sandbox/ecs-sandbox\b`)
	placeInCode  = regexp.MustCompile(`^(\S.*?\.go):(\d+)(?::(\d+))?: `)
)

// explain turns the output of a build that has failed into an error. It adds the remedy where go's own would mislead.
func (f Folder) explain(output string, err error) error {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is a Go program, and there is no go on your PATH to build it. Install Go from https://go.dev/dl", f.Word)
	case strings.Contains(output, "go.mod file not found") || strings.Contains(output, "cannot find main module"):
		return fmt.Errorf("%s has no go.mod. In that folder, run:\n  go mod init example.com/mine\n  %s", f.Word, f.WorkInit)
	case lacksSandbox.MatchString(output):
		return fmt.Errorf("%s needs a checkout of ecs-sandbox, since that module is not published. In that folder, run:\n  %s", f.Word, f.WorkInit)
	case strings.Contains(output, "no main packages"):
		return fmt.Errorf("%s is not package main. Name the folder of the program that passes its sim to cli.Main", f.Word)
	case strings.TrimSpace(output) == "":
		return fmt.Errorf("cannot build %s: %w", f.Word, err)
	}
	return f.compilerErrors(output)
}

// compilerErrors writes each place as a path from the user's own folder. The Source is the first of them.
func (f Folder) compilerErrors(output string) error {
	failure := &trace.Failure{}
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSpace(output), "\n") {
		if place := placeInCode.FindStringSubmatch(line); place != nil {
			source := trace.Source{File: place[1]}
			if !filepath.IsAbs(source.File) {
				source.File = filepath.Join(f.Word, source.File)
			}
			source.Line, _ = strconv.Atoi(place[2])
			source.Column, _ = strconv.Atoi(place[3]) // It may be missing.
			if failure.Source.File == "" {
				failure.Source = source
			}
			line = source.File + line[len(place[1]):]
		}
		if !strings.HasPrefix(line, "# ") { // the name of a package
			lines = append(lines, line)
		}
	}
	failure.Err = errors.New(plain(strings.Join(lines, "\n")))
	return failure
}

// plain takes the tabs and the empty lines out of what another program has written.
func plain(output string) string {
	return strings.NewReplacer("\t", "  ", "\r", "", "\n\n", "\n").Replace(strings.TrimSpace(output))
}
