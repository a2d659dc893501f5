package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the questions about how the world came to be as it is.

func (t *Timeline) diff(ctx context.Context) (Answer, error) {
	activity, err := t.Activity(ctx)
	if err != nil {
		return nil, err
	}
	turn, _ := activity.After.LastTurn()
	rows, changes := changeTable(activity.Before, activity.After)
	switch {
	case turn.System == "":
		return Reply{News: "no system has run yet"}, nil
	case len(changes) == 0:
		return Reply{News: lines(turn.System + " changed nothing")}, nil
	}
	authors, who := make([]search.Author, len(changes)), turn.System
	if search.HasObservers(activity.Notes) {
		authors, err = search.AuthorsInTurn(ctx, t.History, changes)
	}
	for i, change := range changes {
		by, credit := cmp.Or(authors[i].By, turn.System), ""
		if by != turn.System {
			credit, who = "by "+by, turn.System+" and the observers that it set off"
		}
		if change.Kind == inspect.ValueChanged {
			credit += prefixed(" at ", t.linesWriting(by, change.Path))
		}
		rows.rows[i] = append(rows.rows[i], cellOf(strings.TrimSpace(credit)))
	}
	return Reply{rows.String(), lines(who + " made " + english.Count(len(changes)+rows.omitted, "change"))}, err
}

// changeTable has a row for each of the first differences between two worlds, which it also returns.
func changeTable(before, after *inspect.World) (rows table, listed []inspect.Change) {
	for change := range search.Changes(before, after) {
		if len(listed) == syntax.MaxRows {
			rows.omitted++
			continue
		}
		w := choose(change.Kind == inspect.EntityDespawned, before, after)
		rows.add(w.Spell(change.Path), outcome(change.Kind, change.Old, change.New))
		listed = append(listed, change)
	}
	return rows, listed
}

// linesWriting says where a script's system writes what a path leads to, as in "walk.ts:4 or walk.ts:9".
func (t *Timeline) linesWriting(system string, path inspect.Path) string {
	places := english.Words(t.World().WriteSources(system, path.Name, strings.Join(path.Fields, ".")), trace.Source.WithoutColumn)
	return strings.Join(slices.Compact(places), " or ")
}

func (t *Timeline) writes(ctx context.Context, c command.Writes) (Answer, error) {
	path, pathErr := t.pastPath(ctx, c.Path)
	if pathErr != nil && (!expression.IsAbsent(pathErr) || isEmpty(path)) {
		return nil, blame(c.Path, pathErr)
	}
	now, _ := expression.Read(t.World(), path)
	blindSpot, err := checkSeen(c.Path, now)
	if err != nil {
		return nil, err
	}
	writes, err := search.RecentWrites(ctx, t.History, path, c.Count)
	if err != nil {
		return nil, err
	}
	if len(writes) == 0 && pathErr != nil {
		return nil, blame(c.Path, pathErr)
	}
	spelt := t.World().Spell(path)
	if len(writes) == 0 {
		return Reply{lines(fmt.Sprintf("%s has been %s since before Startup", spelt, brief(now))), lines(blindSpot)}, nil
	}
	text := make([]string, len(writes))
	for i, write := range writes {
		text[i] = fmt.Sprintf("frame %d, %s", write.At.Frame, describeWrite(write, spelt))
		if write.Kind == inspect.ValueChanged {
			text[i] += prefixed(", at ", t.linesWriting(write.By, changedPart(path, write)))
		}
	}
	return Reply{lines(text...), lines(choose(len(writes) < c.Count, english.Count(len(writes), "change")+" in all", ""), blindSpot)}, nil
}

// checkSeen refuses to follow a value that cannot be read, such as a getter, since it would seem
// never to change. If only a part is like that, it returns a sentence that says so.
func checkSeen(source string, v value.Value) (blindSpot string, err error) {
	unseen, found := value.FindPlaceholder(v, func(p value.Value) bool { return p.Origin() == value.Unseen })
	switch {
	case !found:
		return "", nil
	case v.IsPlaceholder():
		return "", refuse(source, "this is %s, which the debugger cannot read without running the script. Ask for the data behind it", unseen)
	}
	return fmt.Sprintf("a change within its %s would not be seen", unseen), nil
}

// changedPart extends a path for as long as a write's changes lie in one field.
func changedPart(path inspect.Path, write search.Write) inspect.Path {
	fields := search.ChangedFields(write.Old, write.New)
	if path.Name == "" && len(fields) > 0 {
		path.Name, fields = fields[0], fields[1:]
	}
	path.Fields = slices.Concat(path.Fields, fields)
	return path
}

func isEmpty(path inspect.Path) bool { return path.Entity == 0 && path.Name == "" }

// pastPath is expression.Expression.Path, but also knows the names of entities that are gone.
func (t *Timeline) pastPath(ctx context.Context, source string) (inspect.Path, error) {
	compiled, err := expression.Compile(source)
	if err != nil {
		return inspect.Path{}, err
	}
	path, err := compiled.Path(t.World())
	missing, isUnknown := errors.AsType[*inspect.UnknownNameError](err)
	if !isUnknown || !isEmpty(path) {
		return path, err
	}
	e, failure := search.LastNamed(ctx, t.History, missing.Name)
	if e == 0 {
		return path, cmp.Or(failure, err)
	}
	compiled.Bind(missing.Name, e)
	return compiled.Path(t.World())
}

func (t *Timeline) story(ctx context.Context, c command.Story) (Answer, error) {
	e, notFound := t.anyEntity(c.Entity)
	if missing, isUnknown := errors.AsType[*inspect.UnknownNameError](notFound); isUnknown {
		var err error
		if e, err = search.LastNamed(ctx, t.History, missing.Name); err != nil {
			return nil, err
		}
	}
	if e == 0 {
		return nil, notFound
	}
	story, err := search.StoryOf(ctx, t.History, e)
	if err == nil && len(story.Chapters) == 0 {
		return nil, unknown("entity", c.Entity, "there has been no entity %s up to here. `query Name` lists some that are alive", e)
	}
	return printStory(story), err
}
