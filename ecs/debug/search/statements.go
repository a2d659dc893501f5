package search

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file finds the statement that has made a write. It runs the turn again, and reads the value
// whenever another statement begins to act. So it sees a write of any kind, and needs no help from the script.
//
// Reading many values a million times would take minutes. So the longer a turn goes on, the
// less often they are read. If a change is then known only to lie between two readings, the turn is
// run once more, and the value is read between those.

const (
	// readingBudget is about the number of parts of values that are read before readings thin out.
	readingBudget = 200_000
	minReadings   = 8
)

// FindStatements fills in the Statement of each write that a script has made.
func FindStatements(ctx context.Context, h *history.History, writes []Write) error {
	chases := map[trace.Position]*chase{}
	for i, write := range writes {
		if h.World().HasLines() && write.Found && write.By != ByEdit && write.By != ByEngine {
			chases[write.At] = cmp.Or(chases[write.At], &chase{})
			chases[write.At].add(&writes[i])
		}
	}
	// In the order of time, each run can go on from the one before.
	for _, at := range slices.SortedFunc(maps.Keys(chases), trace.Position.Compare) {
		for c := chases[at]; len(c.hunts) > 0; c.narrow() {
			if err := h.ScanActors(ctx, history.Stretch{From: h.Before(at), To: at}, c.endPart, c.letAct); err != nil {
				return err
			}
		}
	}
	return nil
}

// A chase looks for the statements of all writes in one turn. It measures time in events. Here, an
// event is that a statement begins to act, or that a part of the turn ends.
type chase struct {
	hunts []*hunt
	// parts counts those of all the values, which is what it costs to read each once.
	parts int
	// isNarrowing is set after the first run.
	isNarrowing bool

	event int
	// due is the next event at which any hunt reads.
	due    int
	acting trace.Statement
}

// A hunt looks for the statement of one write.
type hunt struct {
	write *Write
	// path leads to the part that is read, and result is what the write has left there.
	path   inspect.Path
	result value.Value
	// within is the stretch of events to look in.
	within interval

	// seen is the reading at the event readAt. readings counts them all, and due is the event of the next.
	seen                  reading
	readAt, readings, due int
	// changed is the latest change in the part under way, and found the one that is the write.
	changed, found interval
}

// An interval holds the events after from, up to and including to. actor has acted just before the last of them.
type interval struct {
	from, to int
	actor    trace.Statement
}

type reading struct {
	value   value.Value
	isThere bool
}

func (c *chase) add(write *Write) {
	h := &hunt{write: write, path: write.Path, within: interval{to: math.MaxInt}}
	if write.Kind == inspect.ValueChanged {
		var fields []string
		fields, _, h.result, _ = Narrow(write.Old, write.New)
		if h.path.Name == "" && len(fields) > 0 {
			h.path.Name, fields = fields[0], fields[1:]
		}
		h.path.Fields = slices.Concat(h.path.Fields, fields)
	}
	c.hunts, c.parts = append(c.hunts, h), c.parts+countParts(h.result)
}

func countParts(v value.Value) int {
	count := 1
	for i := range v.Len() {
		count += countParts(v.Index(i))
	}
	return count
}

// read looks only at whether a value is there, if it has come or gone with its entity or its component.
func (h *hunt) read(w *inspect.World) reading {
	if h.write.Kind != inspect.ValueChanged {
		return reading{isThere: expression.Has(w, h.path)}
	}
	v, isThere := expression.Read(w, h.path)
	return reading{v, isThere}
}

func (c *chase) letAct(w *inspect.World, next trace.Statement) {
	if c.event++; c.event >= c.due {
		c.look(w, false)
	}
	c.acting = next
}

func (c *chase) endPart(step replay.Step) {
	if step.First {
		c.event, c.due, c.acting = 0, 0, trace.Statement{}
		for _, h := range c.hunts {
			*h = hunt{write: h.write, path: h.path, result: h.result, within: h.within, seen: h.read(step.World), due: max(1, h.within.from)}
		}
		return
	}
	c.event++
	c.look(step.World, !c.isNarrowing)
	hasObservers := len(step.World.Observers()) > 0
	for _, h := range c.hunts {
		isByAuthor := !hasObservers || AuthorOf(h.path, step).By == h.write.By
		if h.changed.to > 0 && (c.isNarrowing || isByAuthor && h.seen.value.Equal(h.result)) {
			h.found = h.changed
		}
		h.changed = interval{}
	}
}

// look reads the values that are due, or all.
func (c *chase) look(w *inspect.World, all bool) {
	perRound := max(minReadings, readingBudget/c.parts)
	c.due = math.MaxInt
	for _, h := range c.hunts {
		if all || c.event >= h.due {
			now := h.read(w)
			if c.event > h.within.from && (now.isThere != h.seen.isThere || !now.value.Equal(h.seen.value)) {
				h.changed = interval{h.readAt, c.event, c.acting}
			}
			h.seen, h.readAt = now, c.event
			// The gap between two readings doubles after each round of them.
			h.due = min(c.event+1<<min(h.readings/perRound, 30), h.within.to)
			if h.readings++; c.event == h.within.to {
				h.due = math.MaxInt
			}
		}
		c.due = min(c.due, h.due)
	}
}

// narrow settles the hunts whose change lies at one event, and keeps the others for another run.
func (c *chase) narrow() {
	c.isNarrowing = true
	c.hunts = slices.DeleteFunc(c.hunts, func(h *hunt) bool {
		h.within = h.found
		if h.found.to-h.found.from > 1 {
			return false
		}
		h.write.Statement = h.found.actor
		return true
	})
}
