package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file answers questions about how the world came to be as it is.

func (c *Console) diff(ctx context.Context, in *line) (Reply, error) {
	if err := in.end(); err != nil {
		return Reply{}, err
	}
	activity, err := c.History.Activity(ctx)
	if err != nil {
		return Reply{}, err
	}
	turn, ran := activity.After.LastTurn()
	if !ran {
		return Reply{News: "no system has run yet"}, nil
	}
	rows := differences(activity.Before, activity.After)
	if len(rows.rows) == 0 {
		return Reply{News: turn.System + " changed nothing"}, nil
	}
	return Reply{rows.String(), fmt.Sprintf("%s made %s", turn.System, counted(len(rows.rows)+rows.more, "change", "changes"))}, nil
}

func differences(before, after *inspect.World) (rows table) {
	for change := range search.Changes(before, after) {
		if rows.full() {
			continue
		}
		w := after
		if change.Kind == inspect.EntityDespawned {
			w = before
		}
		rows.add(w.Spell(change.Path), outcome(change.Kind, change.Old, change.New))
	}
	return rows
}

func outcome(kind inspect.ChangeKind, before, after inspect.Value) string {
	was, is := before.Contrast(after)
	was, is = shorten(was, widestCell/2-2), shorten(is, widestCell/2-2)
	switch kind {
	case inspect.EntitySpawned:
		return "spawned"
	case inspect.EntityDespawned:
		return "despawned"
	case inspect.ComponentInserted:
		return "inserted as " + is
	case inspect.ComponentRemoved:
		return "removed, was " + was
	}
	return was + " → " + is
}

func (c *Console) why(ctx context.Context, in *line) (Reply, error) {
	part := in.rest()
	compiled, err := compile(in, part, "the path")
	if err != nil {
		return Reply{}, err
	}
	path, absence := compiled.Path(c.world())
	if absence != nil && path.Entity == 0 && path.Name == "" {
		if past := c.ofTheDespawned(ctx, part.text); past != nil {
			path, absence = past.Path(c.world())
		}
	}
	if absence != nil && (!expression.IsAbsent(absence) || path.Entity == 0 && path.Name == "") {
		return Reply{}, part.blame(absence)
	}
	writes, err := search.LastWrites(ctx, c.History, []inspect.Path{path}, search.Start)
	if err != nil {
		return Reply{}, err
	}
	write, name := writes[0], c.world().Spell(path)
	switch {
	case write.Found:
		return Reply{Answer: fmt.Sprintf("frame %d, %s", write.At.Frame, tell(write, name))}, nil
	case absence != nil:
		return Reply{}, part.blame(absence)
	}
	v, _ := expression.Read(c.world(), path)
	return Reply{Answer: fmt.Sprintf("%s has been %s since before Startup", name, shorten(v.String(), widestCell))}, nil
}

// ofTheDespawned reads a path that begins with the name of an entity that is gone. It
// returns nil if there has been no such entity.
func (c *Console) ofTheDespawned(ctx context.Context, path string) *expression.Expression {
	who, rest, _ := strings.Cut(path, ".")
	e, err := search.LastNamed(ctx, c.History, nameIn(who))
	if err != nil || e == 0 {
		return nil
	}
	compiled, err := expression.Compile(fmt.Sprintf("%s.%s", e, rest))
	if err != nil {
		return nil
	}
	return compiled
}

// nameIn returns the name in Player, "Health Bar" or entity("Health Bar").
func nameIn(text string) string {
	if inner, ok := strings.CutPrefix(text, "entity("); ok {
		text = strings.TrimSuffix(inner, ")")
	}
	return span{text: text}.plain()
}

func tell(write search.Write, name string) string {
	was, is := shorten(write.Old.String(), widestCell), shorten(write.New.String(), widestCell)
	switch write.Kind {
	case inspect.EntitySpawned:
		return fmt.Sprintf("%s spawned the entity: %s began as %s", write.By, name, is)
	case inspect.EntityDespawned:
		return fmt.Sprintf("%s despawned the entity: %s was %s", write.By, name, was)
	case inspect.ComponentInserted:
		return fmt.Sprintf("%s inserted it: %s began as %s", write.By, name, is)
	case inspect.ComponentRemoved:
		return fmt.Sprintf("%s removed it: %s was %s", write.By, name, was)
	}
	// Of a large value, only the part that changed is worth reading.
	before, after := write.Old, write.New
	for before.Kind() == inspect.Object && len(before.String()) > widestCell/4 {
		field, only := onlyChangedField(before, after)
		if !only {
			break
		}
		name += "." + field
		before, _ = before.Field(field)
		after, _ = after.Field(field)
	}
	return fmt.Sprintf("%s: %s %s", write.By, name, outcome(write.Kind, before, after))
}

func onlyChangedField(before, after inspect.Value) (field string, only bool) {
	changed := 0
	for name, item := range before.All() {
		if other, kept := after.Field(name); !kept {
			return "", false
		} else if !item.Equal(other) {
			field, changed = name, changed+1
		}
	}
	return field, changed == 1 && before.Len() == after.Len()
}

func (c *Console) story(ctx context.Context, in *line) (Reply, error) {
	part := in.rest()
	e, unknown := c.anyEntity(in, part)
	if unknown != nil && part.text != "" {
		var err error
		if e, err = search.LastNamed(ctx, c.History, nameIn(part.text)); err != nil {
			return Reply{}, err
		}
	}
	if e == 0 {
		return Reply{}, unknown
	}
	story, err := search.StoryOf(ctx, c.History, e)
	if err != nil {
		return Reply{}, err
	}
	if len(story.Chapters) == 0 {
		return Reply{}, part.wrong("there has been no entity %s up to here. `query Name` lists some that are alive", e)
	}
	var rows table
	for i, chapter := range story.Chapters {
		// Of a very long story, the beginning and the end are kept.
		if left := len(story.Chapters) - i; i < mostRows/2 || left < mostRows/2 {
			rows.add(fmt.Sprint("frame ", chapter.At.Frame), cmp.Or(chapter.By, "the sim's set-up"), deed(chapter))
		} else if i == mostRows/2 {
			rows.add("…", "", fmt.Sprint(left-mostRows/2+1, " more"))
		}
	}
	return Reply{Answer: story.Label + "\n" + rows.String()}, nil
}

func deed(chapter search.Chapter) string {
	components := strings.Join(chapter.Components, ", ")
	switch {
	case chapter.Kind == inspect.ComponentInserted:
		return "inserted " + components
	case chapter.Kind == inspect.ComponentRemoved:
		return "removed " + components
	case chapter.Kind == inspect.EntityDespawned:
		return "despawned it"
	case components == "":
		return "spawned it"
	}
	return "spawned it with " + components
}

func (c *Console) compare(ctx context.Context, in *line) (Reply, error) {
	if in.accept("off") != "" {
		if err := in.end(); err != nil {
			return Reply{}, err
		}
		c.Futures.Stop()
		return Reply{News: "no longer comparing"}, nil
	}
	variant, err := c.variant(in)
	if err != nil {
		return Reply{}, err
	}
	if c.Futures.Resume(); variant != nil {
		c.Futures.Vary(variant)
	}
	found, ok, err := c.Futures.Compare(ctx)
	switch {
	case err != nil:
		return Reply{}, err
	case !ok:
		return Reply{}, errors.New("there is no old future to compare with. An edit, new input in the past or a reload leaves one")
	case found.Variant != "" && found.First == "":
		return Reply{Answer: "nothing differs up to here " + found.Variant}, nil
	case found.Variant != "":
		return Reply{Answer: "first difference in " + found.First}, nil
	case found.First == "":
		return Reply{Answer: fmt.Sprintf("nothing differs up to here; the futures part in frame %d", found.Parted.Frame)}, nil
	}
	rows, heading := differences(found.Old, c.world()), "here, old → new:\n"
	if len(rows.rows) == 0 {
		heading = "here the two are the same again"
	}
	return Reply{Answer: "first difference in " + found.First + "\n" + heading + rows.String()}, nil
}
