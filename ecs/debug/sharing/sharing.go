// Package sharing serves the sandbox, and can change in any release.
// It holds the one rule that says whether two systems share data, so that their order can matter.
// The marks in the Systems panel, the checks and the stages all ask it.
//
// An [Access] lists what a system does to which data, and [Between] compares two of them.
package sharing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Verb says what a system does to some data.
type Verb uint8

// The verbs. Those from MayChange on change the data.
const (
	// Filters asks only whether an entity has a component, and ReadsRemovals who has lost it.
	Filters Verb = iota
	ReadsRemovals
	Reads
	MayChange
	Writes
	Sends
	Inserts
	Removes
	Spawns
	Despawns
	// TakesWorld can do anything to any data.
	TakesWorld
)

// noticedBy says, for each kind of change, what another system must do to the same data to be affected.
var noticedBy = [...][]Verb{
	MayChange: {Reads, MayChange, Writes},
	Writes:    {Reads, MayChange, Writes, Inserts, Removes},
	// Events are read a frame later, so only their order is at stake.
	Sends:    {Sends},
	Inserts:  {Filters, Reads, Writes, Inserts, Removes},
	Removes:  {Filters, Reads, Writes, Inserts, Removes, ReadsRemovals},
	Spawns:   {Filters, Reads, Writes},
	Despawns: {Filters, Reads, Writes, Inserts, Removes, ReadsRemovals},
}

// A Conflict is some data that one system changes, and another uses.
type Conflict struct {
	// Data names a component, a resource, an event or a relation. It can also be variable("laps"), "entities" or "the World".
	Data string
	// Verbs say what the two systems do to it, in the order in which the systems were given.
	Verbs [2]Verb
	// Seen is set if only a run has shown it, and no signature.
	Seen bool
}

// The data of a conflict that has no name of its own.
const (
	anyEntities = "entities"
	wholeWorld  = "the World"
)

// Between returns the conflicts of two systems, one for each piece of data. Those that signatures show come first.
func Between(a, b Access) []Conflict {
	switch {
	case a.declaresWorld || b.declaresWorld:
		return []Conflict{{wholeWorld, [2]Verb{worldIf(a.declaresWorld), worldIf(b.declaresWorld)}, false}}
	case a.world == TakesWorld || b.world == TakesWorld:
		return []Conflict{{wholeWorld, [2]Verb{a.world, b.world}, true}}
	}
	all := Affects(a, b)
	for _, c := range Affects(b, a) {
		all = append(all, Conflict{c.Data, [2]Verb{c.Verbs[1], c.Verbs[0]}, c.Seen})
	}
	slices.SortStableFunc(all, func(x, y Conflict) int { return cmp.Compare(x.rank(), y.rank()) })
	var conflicts []Conflict
	for _, c := range all {
		isKnown := slices.ContainsFunc(conflicts, func(known Conflict) bool { return known.Data == c.Data })
		if !isKnown && (c.Data != anyEntities || len(conflicts) == 0) {
			conflicts = append(conflicts, c)
		}
	}
	return conflicts
}

func worldIf(takesIt bool) Verb {
	if takesIt {
		return TakesWorld
	}
	return Reads
}

// rank is low for the conflicts that explain most.
func (c Conflict) rank() int {
	switch {
	case c.Data == anyEntities:
		return 3
	case c.Seen:
		return 2
	case c.Verbs[0] != c.Verbs[1]:
		return 1
	}
	return 0
}

// Affects returns the changes by one system that another can notice. The same data can come more than once.
func Affects(changer, other Access) (conflicts []Conflict) {
	for _, change := range changer.uses {
		if change.verb < MayChange {
			continue
		}
		if other.world == Reads && change.verb != Sends {
			conflicts = append(conflicts, Conflict{change.name(), [2]Verb{change.verb, Reads}, change.seen})
		}
		for _, u := range other.uses {
			if u.data == change.data && slices.Contains(noticedBy[change.verb], u.verb) && canMeet(change, u) {
				conflicts = append(conflicts, Conflict{change.name(), [2]Verb{change.verb, u.verb}, change.seen || u.seen})
			}
		}
	}
	return conflicts
}

// phrases has the words for each verb: for one system, and for both.
var phrases = [...]struct{ one, both string }{
	Filters:       {one: "filters by %s"},
	ReadsRemovals: {one: "reads who has lost %s"},
	Reads:         {one: "reads %s"},
	MayChange:     {"may change %s", "may change %s"},
	Writes:        {"writes %s", "write %s"},
	Sends:         {"sends %s", "send %s"},
	Inserts:       {"inserts %s", "insert %s"},
	Removes:       {"removes %s", "remove %s"},
	Spawns:        {one: "spawns entities with %s"},
	Despawns:      {one: "despawns entities with %s"},
	TakesWorld:    {"takes %s", "take %s"},
}

// Explain puts the conflict into words, given what to call the two systems: "both write Velocity".
func (c Conflict) Explain(first, second string) string {
	one, other := phrases[c.Verbs[0]], phrases[c.Verbs[1]]
	taker := [...]string{first, second}[max(0, slices.Index(c.Verbs[:], TakesWorld))]
	switch {
	case c.Data == wholeWorld && c.Seen:
		return taker + " sets off an observer that takes the World"
	case c.Verbs[0] == c.Verbs[1]:
		return "both " + fmt.Sprintf(one.both, c.Data)
	case c.Data == wholeWorld:
		return taker + " takes the World"
	case c.Data == anyEntities && c.Verbs[0] == Filters:
		return fmt.Sprintf("%s %s entities that %s asks for", second, strings.Fields(other.one)[0], first)
	case c.Data == anyEntities:
		return fmt.Sprintf("%s %s entities that %s asks for", first, strings.Fields(one.one)[0], second)
	}
	return fmt.Sprintf("%s "+one.one+", and %s "+other.one, first, c.Data, second, "it")
}
