package console

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// apply makes an edit. If the world refuses it, the part gets the blame.
func (c *Console) apply(ctx context.Context, edit inspect.Edit, part span) (Reply, error) {
	h := c.History
	news, wasInPast := c.world().Describe(edit), h.InPast()
	e, err := h.Edit(ctx, edit)
	if _, unrepeatable := errors.AsType[*history.UnrepeatableError](err); unrepeatable || err != nil && ctx.Err() != nil {
		return Reply{}, err
	} else if err != nil {
		return Reply{}, part.blame(err)
	}
	if edit.Op == inspect.Spawn {
		news = "spawned " + c.world().Label(e)
	}
	if news = shorten(news, widestCell); wasInPast {
		news += "\nthis starts a new future. `undo` brings the old one back, and `compare` sets the two side by side"
	}
	return Reply{News: news}, nil
}

func (c *Console) set(ctx context.Context, in *line) (Reply, error) {
	part := in.until(func(left string) bool { return left[0] == '=' })
	if part.text != "" && !in.skip('=') {
		return Reply{}, in.lacks(`"="`)
	}
	target, err := compile(in, part, "the path")
	if err != nil {
		return Reply{}, err
	}
	edit := inspect.Edit{Op: inspect.Set}
	if edit.Path, err = target.Path(c.world()); err != nil {
		return Reply{}, part.blame(err)
	}
	if edit.Path.Name == "" {
		return Reply{}, part.wrong("this is a whole entity. Go on to one of its components: %s", strings.Join(c.world().Components(edit.Path.Entity), ", "))
	}
	part = in.rest()
	if edit.Value, err = c.value(in, part); err != nil {
		return Reply{}, err
	}
	return c.apply(ctx, edit, part)
}

// componentWithData reads `Health` or `Health {value: 3}`.
func (c *Console) componentWithData(in *line) (name string, data inspect.Value, err error) {
	if name, err = c.component(in, in.name()); err != nil {
		return "", data, err
	}
	if in.skip('=') || !in.ended() && in.text[in.at] == '{' {
		data, err = c.value(in, in.word())
	}
	return name, data, err
}

func (c *Console) spawn(ctx context.Context, in *line) (reply Reply, err error) {
	in.ended()
	edit, whole := inspect.Edit{Op: inspect.Spawn}, span{in.text[in.at:], in.at}
	if strings.HasPrefix(whole.text, "{") {
		if edit.Value, err = c.value(in, in.rest()); err != nil {
			return Reply{}, err
		}
		return c.apply(ctx, edit, whole)
	}
	var names []string
	var items []inspect.Value
	if name, quoted := in.word().unquoted(); quoted {
		names, items = []string{"Name"}, []inspect.Value{inspect.OfObject([]string{"value"}, []inspect.Value{inspect.OfText(name)})}
	} else {
		in.at = whole.from
	}
	for in.skip(','); !in.ended(); in.skip(',') {
		name, data, err := c.componentWithData(in)
		if wrong, ok := errors.AsType[*mistake](err); ok && wrong.place.from == whole.from {
			wrong.text += " A name for the entity goes in quotes"
		}
		if err != nil {
			return Reply{}, err
		}
		names, items = append(names, name), append(items, data)
	}
	edit.Value = inspect.OfObject(names, items)
	return c.apply(ctx, edit, whole)
}

func (c *Console) insert(ctx context.Context, in *line) (reply Reply, err error) {
	edit := inspect.Edit{Op: inspect.Insert}
	if edit.Path.Entity, err = c.leadingEntity(in); err != nil {
		return Reply{}, err
	}
	in.ended()
	part := span{in.text[in.at:], in.at}
	if edit.Path.Name, edit.Value, err = c.componentWithData(in); err != nil {
		return Reply{}, err
	}
	if err := in.end(); err != nil {
		return Reply{}, err
	}
	return c.apply(ctx, edit, part)
}

func (c *Console) remove(ctx context.Context, in *line) (reply Reply, err error) {
	edit := inspect.Edit{Op: inspect.Remove}
	if edit.Path.Entity, err = c.leadingEntity(in); err != nil {
		return Reply{}, err
	}
	part := in.rest()
	if edit.Path.Name, err = c.component(in, part); err != nil {
		return Reply{}, err
	}
	return c.apply(ctx, edit, part)
}

func (c *Console) despawn(ctx context.Context, in *line) (Reply, error) {
	part := in.rest()
	e, err := c.entity(in, part)
	if err != nil {
		return Reply{}, err
	}
	return c.apply(ctx, inspect.Edit{Op: inspect.Despawn, Path: inspect.Path{Entity: e}}, part)
}

func (c *Console) disable(ctx context.Context, in *line) (Reply, error) {
	return c.toggle(ctx, in, inspect.Disable)
}

func (c *Console) enable(ctx context.Context, in *line) (Reply, error) {
	return c.toggle(ctx, in, inspect.Enable)
}

func (c *Console) toggle(ctx context.Context, in *line, op inspect.Op) (Reply, error) {
	part := in.rest()
	system, err := c.system(in, part)
	if err != nil {
		return Reply{}, err
	}
	if system.Disabled == (op == inspect.Disable) {
		return Reply{News: fmt.Sprintf("%s is %sd already", system.Label, op)}, nil
	}
	return c.apply(ctx, inspect.Edit{Op: op, System: system.Label}, part)
}

func (c *Console) move(ctx context.Context, in *line) (Reply, error) {
	part := in.upTo("before", "after")
	if in.ended() {
		// Without a keyword, the second word is most likely a slip for one.
		in.at = part.from
		part = in.word()
	}
	system, err := c.system(in, part)
	if err != nil {
		return Reply{}, err
	}
	side, err := in.expect("before", "after")
	if err != nil {
		return Reply{}, err
	}
	part = in.rest()
	other, err := c.system(in, part)
	if err != nil {
		return Reply{}, err
	}
	edit := inspect.Edit{Op: inspect.MoveAfter, System: system.Label, Other: other.Label}
	if side == "before" {
		edit.Op = inspect.MoveBefore
	}
	return c.apply(ctx, edit, part)
}

func (c *Console) maxFixedSteps(ctx context.Context, in *line) (Reply, error) {
	part := in.rest()
	steps, err := c.value(in, part)
	if err != nil {
		return Reply{}, err
	}
	return c.apply(ctx, inspect.Edit{Op: inspect.MaxFixedSteps, Value: steps}, part)
}

func (c *Console) undo(ctx context.Context, in *line) (Reply, error) {
	if err := in.end(); err != nil {
		return Reply{}, err
	}
	return c.moved("undone", c.History.Undo(ctx))
}

func (c *Console) save(_ context.Context, in *line) (Reply, error) {
	part, path, err := file(in)
	if err != nil {
		return Reply{}, err
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if err := userfile.Write(path, userfile.Scene, scene.Save(c.world(), name)); err != nil {
		return Reply{}, part.blame(err)
	}
	return Reply{News: fmt.Sprintf("saved %s to %s", counted(c.world().Count(), "entity", "entities"), path)}, nil
}

func (c *Console) record(ctx context.Context, in *line) (Reply, error) {
	part, path, err := file(in)
	if err != nil {
		return Reply{}, err
	}
	if err := c.Recorder.Start(ctx, path); ctx.Err() != nil && err != nil {
		return Reply{}, err
	} else if err != nil {
		return Reply{}, part.blame(err)
	}
	return Reply{News: fmt.Sprintf("recording to %s: %s so far", path, counted(c.History.Length(), "frame", "frames"))}, nil
}

// file reads a path. A backslash in it is no escape, because Windows is full of them.
func file(in *line) (part span, path string, err error) {
	part = in.rest()
	if path = part.text; path != part.plain() {
		path = path[1 : len(path)-1]
	}
	if path == "" {
		return part, "", in.lacks("the file")
	}
	path, err = expandHome(path)
	return part, path, part.blame(err)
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
