package debugger

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// This file holds the commands that write files.

func (t *Timeline) save(c command.Save) (Answer, error) {
	path, err := expandHome(c.File)
	if err != nil {
		return nil, blame("", err)
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	err = userfile.Write(path, userfile.Scene, scene.Save(t.World(), name))
	news := []string{fmt.Sprintf("saved %s to %s", english.Count(t.World().Count(), "entity"), path)}
	for _, loss := range t.World().Losses() {
		news = append(news, "warning: "+loss)
	}
	return Reply{News: lines(news...)}, blame("", err)
}

func (t *Timeline) record(ctx context.Context, c command.Record) (Answer, error) {
	path, err := expandHome(c.File)
	if err == nil {
		err = t.Recorder.Start(ctx, path)
	}
	if err != nil && ctx.Err() != nil {
		return nil, err
	}
	return Reply{News: lines(fmt.Sprintf("recording to %s: %s so far", path, english.Count(t.Length(), "frame")))}, blame("", err)
}

func (t *Timeline) share(ctx context.Context, c command.Share) (Answer, error) {
	opened := cmp.Or(t.bookmark(), &recording.Bookmark{})
	bookmark := recording.Bookmark{Note: c.Note, Selected: cmp.Or(c.Selected, opened.Selected), Stops: t.Stops.Lines()}
	if !c.NoNote {
		bookmark.Note = cmp.Or(c.Note, opened.Note)
	}
	var packed []string
	path, err := expandHome(c.File)
	if err == nil {
		packed, err = t.Recorder.Share(ctx, path, bookmark)
	}
	if err != nil && ctx.Err() != nil {
		return nil, err
	}
	news := []string{fmt.Sprintf("shared %s in %s, which opens at %s", english.Count(t.Length(), "frame"), path, t.World().Where())}
	if len(packed) > 0 {
		news = append(news, english.Safe(fmt.Sprintf("it holds %s: %s", english.Count(len(packed), "file"), strings.Join(packed, ", "))))
	}
	return Reply{News: lines(news...)}, blame("", err)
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

// WritesFile reports whether a command would create or replace a file.
func WritesFile(c command.Command) bool {
	switch c.(type) {
	case command.Save, command.Record, command.Share:
		return true
	}
	return false
}
