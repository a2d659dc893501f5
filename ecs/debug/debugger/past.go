package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the questions about how the world came to be as it is.

func (t *Timeline) diff(ctx context.Context) (Answer, error) {
	activity, err := t.Activity(ctx)
	if err != nil {
		return nil, err
	}
	turn, _ := activity.After.LastTurn()
	title := t.World().Title(turn.System)
	rows, changes := changeTable(activity.Before, activity.After)
	switch {
	case turn.System == "":
		return Reply{News: "no system has run yet"}, nil
	case len(changes) == 0:
		return Reply{News: lines(title + " changed nothing")}, nil
	}
	writes, who := make([]search.Write, len(changes)), title
	if search.HasObservers(activity.Notes) || t.World().HasLines() {
		writes, err = t.writesInTurn(ctx, changes)
	}
	for i, write := range writes {
		credit := ""
		if write.Found && write.By != turn.System {
			credit, who = "by "+t.World().Title(write.By), title+" and the observers that it set off"
		}
		rows.rows[i] = append(rows.rows[i], cellOf(strings.TrimSpace(credit+prefixed(" at ", t.atLine(write)))))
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

// writesInTurn finds none in a turn that cannot be run again.
func (t *Timeline) writesInTurn(ctx context.Context, changes []inspect.Change) ([]search.Write, error) {
	writes, err := search.WritesInTurn(ctx, t.History, changes)
	if err == nil {
		err = search.FindStatements(ctx, t.History, writes)
	}
	if _, overran := errors.AsType[*history.OverrunError](err); overran {
		return nil, nil
	}
	return writes, err
}

// A writeSearch is what has been found of the changes to one value.
type writeSearch struct {
	writes []search.Write
	// path is written out, and now is the value there. blindSpot is as for checkSeen.
	path      string
	now       value.Value
	blindSpot string
}

func (s writeSearch) unchanged() string {
	return fmt.Sprintf("%s has been %s since before Startup", s.path, brief(s.now))
}

func (t *Timeline) findWrites(ctx context.Context, c command.Writes) (found writeSearch, err error) {
	path, pathErr := t.pastPath(ctx, c.Path)
	if pathErr != nil && (!expression.IsAbsent(pathErr) || isEmpty(path)) {
		return found, blame(c.Path, pathErr)
	}
	found.now, _ = expression.Read(t.World(), path)
	if found.blindSpot, err = checkSeen(c.Path, found.now); err != nil {
		return found, err
	}
	if found.writes, err = search.RecentWrites(ctx, t.History, path, c.Count); err != nil {
		return found, err
	}
	if len(found.writes) == 0 && pathErr != nil {
		return found, blame(c.Path, pathErr)
	}
	found.path = t.World().Spell(path)
	return found, search.FindStatements(ctx, t.History, found.writes)
}

func (t *Timeline) writes(ctx context.Context, c command.Writes) (Answer, error) {
	found, err := t.findWrites(ctx, c)
	if err != nil {
		return nil, err
	}
	if len(found.writes) == 0 {
		return Reply{lines(found.unchanged()), lines(found.blindSpot)}, nil
	}
	text := english.Words(found.writes, func(write search.Write) string { return t.describeWrite(write, found.path) })
	inAll := choose(len(text) < c.Count, english.Count(len(text), "change")+" in all", "")
	return Reply{lines(text...), lines(inAll, found.blindSpot)}, nil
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
	return t.printStory(story), err
}
