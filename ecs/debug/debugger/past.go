package debugger

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the questions about how the world came to be as it is.

// turnChanges are what one system has changed. System is empty if none has run yet.
type turnChanges struct {
	System string
	changeList
}

// A changeList holds the differences between two worlds.
type changeList struct {
	// Rows holds the first MaxRows of Total.
	Rows  []namedChange
	Total int
}

// A namedChange is one difference, with its path as the console spells it.
type namedChange struct {
	inspect.Change
	Name string
	// Observer is the one that made it, if one did.
	Observer string
	// Lines are those of a script that may have made it, where they are known.
	Lines []trace.Source
}

func (t *Timeline) diff(ctx context.Context) (Answer, error) {
	activity, err := t.Activity(ctx)
	if err != nil {
		return nil, err
	}
	turn, _ := activity.After.LastTurn()
	diff := turnChanges{System: turn.System, changeList: changesBetween(activity.Before, activity.After)}
	if search.HasObservers(activity.Notes) {
		err = t.nameObservers(ctx, diff)
	}
	for i, row := range diff.Rows {
		if row.Kind == inspect.ValueChanged {
			diff.Rows[i].Lines = t.linesWriting(cmp.Or(row.Observer, diff.System), row.Path)
		}
	}
	return printTurnChanges(diff), err
}

// linesWriting returns the lines at which a script's system writes what a path leads to.
func (t *Timeline) linesWriting(system string, path inspect.Path) []trace.Source {
	return t.World().WriteSources(system, path.Name, strings.Join(path.Fields, "."))
}

func (t *Timeline) nameObservers(ctx context.Context, diff turnChanges) error {
	changes := make([]inspect.Change, len(diff.Rows))
	for i, row := range diff.Rows {
		changes[i] = row.Change
	}
	authors, err := search.AuthorsInTurn(ctx, t.History, changes)
	for i, author := range authors {
		if author.By != diff.System {
			diff.Rows[i].Observer = author.By
		}
	}
	return err
}

func changesBetween(before, after *inspect.World) (changes changeList) {
	for change := range search.Changes(before, after) {
		changes.Total++
		if changes.Total > syntax.MaxRows {
			continue
		}
		w := after
		if change.Kind == inspect.EntityDespawned {
			w = before
		}
		changes.Rows = append(changes.Rows, namedChange{Change: change, Name: w.Spell(change.Path)})
	}
	return changes
}

// A writeList holds the latest changes to one value.
type writeList struct {
	// Path is spelt as the console reads it.
	Path string
	// Writes is oldest first. If there is none, the value has always been Value.
	Writes []search.Write
	Value  value.Value
	// Lines holds, for each write, the lines of a script that may have made it, where they are known.
	Lines [][]trace.Source
	// Wanted is the number that was asked for.
	Wanted int
}

func (t *Timeline) writes(ctx context.Context, c command.Writes) (Answer, error) {
	path, pathErr := t.pastPath(ctx, c.Path)
	if pathErr != nil && (!expression.IsAbsent(pathErr) || isEmpty(path)) {
		return nil, blame(c.Path, pathErr)
	}
	writes, err := search.RecentWrites(ctx, t.History, path, c.Count)
	if err != nil {
		return nil, err
	}
	if len(writes) == 0 && pathErr != nil {
		return nil, blame(c.Path, pathErr)
	}
	list := writeList{Path: t.World().Spell(path), Writes: writes, Lines: make([][]trace.Source, len(writes)), Wanted: c.Count}
	if len(writes) == 0 {
		list.Value, _ = expression.Read(t.World(), path)
	}
	for i, write := range writes {
		if write.Kind == inspect.ValueChanged {
			list.Lines[i] = t.linesWriting(write.By, changedPart(path, write))
		}
	}
	return printWrites(list), nil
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
