package debugger

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the questions about how the world came to be as it is.

// Diff asks what the last system changed.
type Diff struct{}

// TurnChanges answers Diff. System is empty if none has run yet.
type TurnChanges struct {
	answer
	System string
	Changes
}

// Changes are the differences between two worlds.
type Changes struct {
	// Rows holds the first MaxRows of Total.
	Rows  []Change
	Total int
}

// A Change is one difference, with its path as the console spells it.
type Change struct {
	inspect.Change
	Name string
	// Observer is the one that made it, if one did.
	Observer string
	// Lines are those of a script that may have made it, where they are known.
	Lines []inspect.Source
}

func (Diff) String() string { return "diff" }

func (Diff) run(ctx context.Context, d *Debugger) (Answer, error) {
	activity, err := d.History.Activity(ctx)
	if err != nil {
		return nil, err
	}
	turn, _ := activity.After.LastTurn()
	diff := TurnChanges{System: turn.System, Changes: changesBetween(activity.Before, activity.After)}
	if search.HasObservers(activity.Notes) {
		err = d.nameObservers(ctx, diff)
	}
	for i, row := range diff.Rows {
		if row.Kind == inspect.ValueChanged {
			diff.Rows[i].Lines = d.linesWriting(cmp.Or(row.Observer, diff.System), row.Path)
		}
	}
	return diff, err
}

// linesWriting returns the lines at which a script's system writes what a path leads to.
func (d *Debugger) linesWriting(system string, path inspect.Path) []inspect.Source {
	return d.World().WriteSources(system, path.Name, strings.Join(path.Fields, "."))
}

func (d *Debugger) nameObservers(ctx context.Context, diff TurnChanges) error {
	changes := make([]inspect.Change, len(diff.Rows))
	for i, row := range diff.Rows {
		changes[i] = row.Change
	}
	authors, err := search.AuthorsInTurn(ctx, d.History, changes)
	for i, author := range authors {
		if author.By != diff.System {
			diff.Rows[i].Observer = author.By
		}
	}
	return err
}

func changesBetween(before, after *inspect.World) (changes Changes) {
	for change := range search.Changes(before, after) {
		changes.Total++
		if changes.Total > MaxRows {
			continue
		}
		w := after
		if change.Kind == inspect.EntityDespawned {
			w = before
		}
		changes.Rows = append(changes.Rows, Change{Change: change, Name: w.Spell(change.Path)})
	}
	return changes
}

// Why asks for the last change to the value at a path.
type Why struct{ Path string }

// Writes asks for the last Count changes to the value at a path.
type Writes struct {
	Path  string
	Count int
}

// A WriteList answers Why and Writes.
type WriteList struct {
	answer
	// Path is spelt as the console reads it.
	Path string
	// Writes is oldest first. If there is none, the value has always been Value.
	Writes []search.Write
	Value  inspect.Value
	// Lines holds, for each write, the lines of a script that may have made it, where they are known.
	Lines [][]inspect.Source
	// Wanted is the number that was asked for.
	Wanted int
}

func (c Why) String() string { return line("why", c.Path) }

func (c Why) run(ctx context.Context, d *Debugger) (Answer, error) {
	return Writes{c.Path, 1}.run(ctx, d)
}

func (c Writes) String() string { return line("writes", c.Path, strconv.Itoa(c.Count)) }

func (c Writes) run(ctx context.Context, d *Debugger) (Answer, error) {
	path, pathErr := d.pastPath(ctx, c.Path)
	if pathErr != nil && (!expression.IsAbsent(pathErr) || isEmpty(path)) {
		return nil, blame(c.Path, pathErr)
	}
	writes, err := search.RecentWrites(ctx, d.History, path, c.Count)
	if err != nil {
		return nil, err
	}
	if len(writes) == 0 && pathErr != nil {
		return nil, blame(c.Path, pathErr)
	}
	list := WriteList{Path: d.World().Spell(path), Writes: writes, Lines: make([][]inspect.Source, len(writes)), Wanted: c.Count}
	if len(writes) == 0 {
		list.Value, _ = expression.Read(d.World(), path)
	}
	for i, write := range writes {
		if write.Kind == inspect.ValueChanged {
			list.Lines[i] = d.linesWriting(write.By, changedPart(path, write))
		}
	}
	return list, nil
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
func (d *Debugger) pastPath(ctx context.Context, source string) (inspect.Path, error) {
	compiled, err := expression.Compile(source)
	if err != nil {
		return inspect.Path{}, err
	}
	path, err := compiled.Path(d.World())
	missing, isUnknown := errors.AsType[*expression.UnknownNameError](err)
	if !isUnknown || !isEmpty(path) {
		return path, err
	}
	e, failure := search.LastNamed(ctx, d.History, missing.Name)
	if e == 0 {
		return path, cmp.Or(failure, err)
	}
	compiled.Bind(missing.Name, e)
	return compiled.Path(d.World())
}

// Story asks what has happened to an entity. One that is gone goes by its id or its last name.
type Story struct{ Entity string }

// A Life answers Story.
type Life struct {
	answer
	search.Story
}

func (c Story) String() string { return line("story", c.Entity) }

func (c Story) run(ctx context.Context, d *Debugger) (Answer, error) {
	e, notFound := d.anyEntity(c.Entity)
	if missing, isUnknown := errors.AsType[*expression.UnknownNameError](notFound); isUnknown {
		var err error
		if e, err = search.LastNamed(ctx, d.History, missing.Name); err != nil {
			return nil, err
		}
	}
	if e == 0 {
		return nil, notFound
	}
	story, err := search.StoryOf(ctx, d.History, e)
	if err == nil && len(story.Chapters) == 0 {
		return nil, unknown("entity", c.Entity, "there has been no entity %s up to here. `query Name` lists some that are alive", e)
	}
	return Life{Story: story}, err
}
