package debugger

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/syntax"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/search"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the questions about the world at the position.

func (t *Timeline) print(c command.Print) (Answer, error) {
	compiled, err := compile(c.Expression)
	if err != nil {
		return nil, err
	}
	compiled.SeeLocals()
	v, err := compiled.Show(t.World())
	text, _ := v.MarshalJSON() // Every value has its JSON.
	return Reply{Answer: string(text)}, blame(c.Expression, err)
}

// An Assertion answers an assert.
type Assertion struct {
	Condition string
	Holds     bool
	// Operands are the values inside a condition that does not hold.
	Operands []Operand
	// Expectation says a comparison that does not hold as a person would: "Ship.Hull.hits should be at most 3, and is 5".
	// Subject is the expression that it begins with.
	Expectation, Subject string
}

// An Operand is one value inside an assertion.
type Operand struct {
	// Text is the expression that gives the Value.
	Text  string
	Value value.Value
	// Path is set for a value that is read and not worked out. Write is its last change.
	Path  inspect.Path
	Write search.Write
	// Writer is what answers call the author of that change.
	Writer search.Author
	// Line is where a script has made that change, as in "walk.ts:8", or "".
	Line string
}

// String gives the value, and says who has last written it.
func (o Operand) String() string {
	words := o.Text + " is " + brief(o.Value)
	switch {
	case o.Write.Found:
		return words + ", " + o.LastWrite()
	case o.Path.Name != "":
		return words + ", and nothing has changed it"
	}
	return words
}

// LastWrite returns words such as "last written by walk in frame 7, at walk.ts:8".
func (o Operand) LastWrite() string {
	return fmt.Sprintf("last written by %s in frame %d", o.Writer, o.Write.At.Frame) + prefixed(", at ", o.Line)
}

func (t *Timeline) assert(ctx context.Context, c command.Assert) (Answer, error) {
	condition, err := compile(c.Condition)
	if err != nil {
		return nil, err
	}
	condition.SeeLocals()
	assertion := Assertion{Condition: c.Condition}
	assertion.Holds, err = condition.Holds(t.World(), 0)
	if err != nil || assertion.Holds {
		return assertion, blame(c.Condition, err)
	}
	if e, ok := condition.Expectation(t.World()); ok {
		assertion.Subject = e.Subject
		assertion.Expectation = fmt.Sprintf("%s should be %s, and is %s", e.Subject, strings.TrimSpace(e.Relation+" "+brief(e.Wanted)), brief(e.Actual))
	}
	operands := condition.Operands(t.World())
	var paths []inspect.Path
	for _, operand := range operands {
		if operand.Path.Name != "" {
			paths = append(paths, operand.Path)
		}
	}
	writes, err := search.LastWrites(ctx, t.History, paths)
	if err == nil {
		err = search.FindStatements(ctx, t.History, writes)
	}
	// The assertion is false even if the past cannot be run again. Only its writers are then unknown.
	if err != nil && ctx.Err() != nil {
		return nil, err
	}
	for _, operand := range operands {
		shown := Operand{Text: operand.Text, Value: operand.Value}
		if operand.Path.Name != "" && len(writes) > 0 {
			shown.Path, shown.Write, writes = operand.Path, writes[0], writes[1:]
			shown.Writer, shown.Line = shown.Write.Titled(t.World()), t.atLine(shown.Write)
		}
		assertion.Operands = append(assertion.Operands, shown)
	}
	return assertion, nil
}

func (a Assertion) words() Reply {
	if a.Holds {
		return Reply{News: lines("it holds: " + a.Condition)}
	}
	text := []string{"the assertion is false: " + a.Condition}
	for _, operand := range a.Operands {
		text = append(text, "  "+operand.String())
	}
	return Reply{Answer: lines(text...)}
}

func (t *Timeline) query(ctx context.Context, c command.Query) (Answer, error) {
	w := t.World()
	c.With, c.Without = slices.Clone(c.With), slices.Clone(c.Without)
	if err := cmp.Or(t.correctNames(c.With), t.correctNames(c.Without)); err != nil {
		return nil, err
	}
	found, err := entitiesOf(ctx, c, w)
	if err != nil {
		return nil, err
	}
	rows := table{omitted: max(0, len(found)-syntax.MaxRows)}
	rows.add(append([]string{"entity", "name"}, c.With...)...)
	for _, e := range found[:len(found)-rows.omitted] {
		row := []string{e.String(), w.Name(e)}
		for _, name := range c.With {
			v, _ := w.Read(inspect.Path{Entity: e, Name: name})
			row = append(row, w.Show(v))
		}
		rows.add(row...)
	}
	return Reply{rows.String(), english.Count(len(found), "entity") + choose(len(found) == 1, " matches", " match")}, nil
}

// correctNames gives each name its proper letter case.
func (t *Timeline) correctNames(names []string) (err error) {
	for i, name := range names {
		if names[i], err = expression.Trait(t.World(), name); err != nil {
			return blame(name, err)
		}
	}
	return nil
}

func entitiesOf(ctx context.Context, c command.Query, w *inspect.World) ([]ecs.Entity, error) {
	found := expression.Select(w, c.With, c.Without)
	slices.SortFunc(found, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	if c.Condition == "" {
		return found, nil
	}
	condition, err := compile(c.Condition)
	if err != nil {
		return nil, err
	}
	var kept []ecs.Entity
	for _, e := range found {
		holds, err := condition.Holds(w, e)
		if _, err = allowAbsence(c.Condition, err); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		if holds {
			kept = append(kept, e)
		}
	}
	return kept, nil
}
