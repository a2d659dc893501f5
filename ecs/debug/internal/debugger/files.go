package debugger

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// This file holds the commands that write files.

// Save writes the entities to a scene file.
type Save struct{ File string }

// Saved answers Save.
type Saved struct {
	answer
	File     string
	Entities int
	// Losses names the fields that will not come back the same.
	Losses []string
}

func (c Save) String() string { return line("save", quotedPath(c.File)) }

func (c Save) run(_ context.Context, d *Debugger) (Answer, error) {
	path, err := expandHome(c.File)
	if err == nil {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		err = userfile.Write(path, userfile.Scene, scene.Save(d.World(), name))
	}
	return Saved{File: path, Entities: d.World().Count(), Losses: scene.Losses(d.World())}, blame("", err)
}

// Record writes the run to a recording, and keeps that up to date.
type Record struct{ File string }

// Recorded answers Record.
type Recorded struct {
	answer
	File   string
	Frames int
}

func (c Record) String() string { return line("record", quotedPath(c.File)) }

func (c Record) run(ctx context.Context, d *Debugger) (Answer, error) {
	path, err := expandHome(c.File)
	if err == nil {
		err = d.Recorder.Start(ctx, path)
	}
	if err != nil && ctx.Err() != nil {
		return nil, err
	}
	return Recorded{File: path, Frames: d.History.Length()}, blame("", err)
}

// quotedPath escapes nothing, because a backslash in a path is no escape.
func quotedPath(path string) string {
	if strings.ContainsAny(path, ` "'`) {
		return `"` + path + `"`
	}
	return path
}

// expandHome reads a leading ~/ as the home folder, as a shell would have.
func expandHome(path string) (string, error) {
	rest, inHome := strings.CutPrefix(path, "~/")
	if !inHome {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
}
