package gofolder

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
)

// A Parent builds the program in a folder, and runs it with the parent's own arguments.
type Parent struct {
	// Name is what the user has typed to start it, and Word is the folder among its arguments.
	Name, Word string
	// WorkInit is as in a [Folder].
	WorkInit string
}

// Run builds the program and runs it. Then it runs each new build that the program asks for in its note.
// If a build fails before its screen opens, the last good one runs again. Once ctx ends, no more are started.
func (p Parent) Run(ctx context.Context) (crash.Ending, error) {
	path, err := filepath.Abs(p.Word)
	if err != nil {
		return crash.Ending{}, err
	}
	work, removeWork, err := newWork()
	if err != nil {
		return crash.Ending{}, fmt.Errorf("there is no place to build %s: %w. Set GOTMPDIR to a folder that you can write", p.Word, err)
	}
	defer removeWork()
	folder := Folder{Word: p.Word, Path: path, Work: work, WorkInit: p.WorkInit}
	good, err := folder.build(ctx, folder.sources())
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return crash.Ending{}, err
	}
	ending, err := p.start(folder, good, os.Stderr)
	for next, found := folder.readNote(); found && ctx.Err() == nil; next, found = folder.readNote() {
		var said opening
		ending, err = p.start(folder, next.Build, io.MultiWriter(&said, os.Stderr))
		switch left, found := folder.readNote(); {
		case !found || left.Program != next.Program: // Its screen has opened.
			if good.Program != next.Program {
				good.remove()
			}
			good = next.Build
		case next.Program == good.Program:
			return ending, err
		default:
			next.remove()
			if err != nil {
				fmt.Fprint(&said, err)
			}
			next.Program = good.Program
			next.Failure = cmp.Or(plain(strings.TrimPrefix(string(said), p.Name+": ")), "the new program has ended before it called cli.Main")
			if err := folder.writeNote(next); err != nil {
				return ending, err
			}
		}
	}
	return ending, err
}

func (p Parent) start(folder Folder, build Build, stderr io.Writer) (crash.Ending, error) {
	child, err := json.Marshal(Child{Folder: folder, ParentName: p.Name, Sources: build.Sources})
	if err != nil {
		return crash.Ending{}, err
	}
	cmd := exec.Command(build.Program, os.Args[1:]...)
	cmd.Env = append(os.Environ(), childVariable+"="+string(child))
	return crash.Watch(cmd, stderr)
}

// An opening holds the beginning of what is written to it.
type opening []byte

func (o *opening) Write(text []byte) (int, error) {
	const maxBytes = 4096
	*o = append(*o, text[:min(len(text), maxBytes-len(*o))]...)
	return len(text), nil
}
