package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/suggest"
)

// An Order lists all systems as they run, schedule by schedule. It never changes.
type Order struct {
	Systems []*System
	// starts holds the index of each schedule's first system.
	starts [Schedules + 1]int
}

// Between returns the systems of the schedules first to last.
func (o *Order) Between(first, last Schedule) []*System {
	return o.Systems[o.starts[first]:o.starts[last+1]]
}

// A CycleError reports constraints that no order can meet.
type CycleError struct {
	Schedule Schedule
	// Chain labels systems that must each run before the next. Its ends are the same.
	Chain  []string
	Source Source
}

func (e *CycleError) Error() string {
	return fmt.Sprintf("systems in %s wait for each other: %s. Remove one of their runAfter or runBefore constraints",
		e.Schedule, strings.Join(e.Chain, " → "))
}

func (a *App) sortSystems() (*Order, error) {
	order := &Order{}
	for schedule := range Schedules {
		systems := slices.DeleteFunc(slices.Clone(a.systems), func(s *System) bool { return s.Schedule != schedule })
		sorter := sorter{earlier: a.predecessors(systems), placed: map[*System]bool{}}
		for _, s := range systems {
			if err := sorter.place(s); err != nil {
				return nil, err
			}
		}
		order.Systems = append(order.Systems, sorter.sorted...)
		order.starts[schedule+1] = len(order.Systems)
	}
	return order, nil
}

// predecessors lists what must run before each system, in the order declared.
func (a *App) predecessors(systems []*System) map[*System][]*System {
	named := map[string][]*System{}
	for _, s := range systems {
		if s.Name != "" {
			named[s.Name] = append(named[s.Name], s)
		}
	}
	earlier := map[*System][]*System{}
	for _, s := range systems {
		for _, constraint := range s.Constraints {
			if len(named[constraint.Other]) == 0 {
				a.warnUnknownName(s, constraint)
			}
			for _, other := range named[constraint.Other] {
				if constraint.Before {
					earlier[other] = append(earlier[other], s)
				} else {
					earlier[s] = append(earlier[s], other)
				}
			}
		}
	}
	for _, trailing := range systems {
		if trailing.Trailing {
			earlier[trailing] = append(notFollowing(trailing, systems, earlier), earlier[trailing]...)
		}
	}
	return earlier
}

// notFollowing returns the systems that no chain of constraints puts after leader.
func notFollowing(leader *System, systems []*System, earlier map[*System][]*System) []*System {
	follows := map[*System]bool{leader: true}
	isFollower := func(s *System) bool { return follows[s] }
	for known := 0; known != len(follows); {
		known = len(follows)
		for _, s := range systems {
			if slices.ContainsFunc(earlier[s], isFollower) {
				follows[s] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(systems), isFollower)
}

func (a *App) warnUnknownName(s *System, constraint Constraint) {
	var names []string
	advice := ""
	for _, other := range a.systems {
		if other.Name != "" && other.Name == constraint.Other {
			advice = fmt.Sprintf(" It is in %s, and constraints only order the systems of one schedule.", other.Schedule)
		} else if other.Name != "" && other != s && other.Schedule == s.Schedule {
			names = append(names, other.Name)
		}
	}
	if advice == "" {
		advice = suggest.Sentence(constraint.Other, names)
	}
	a.Tell(Note{Kind: Warned, Code: UnknownName, System: s.Label, Subject: constraint.Other, Source: s.Source, Text: fmt.Sprintf(
		"%q is ignored: %s has no system called %q.%s", constraint, s.Schedule, constraint.Other, advice)})
}

// A sorter places each system after what must precede it, depth first.
type sorter struct {
	earlier map[*System][]*System
	placed  map[*System]bool
	sorted  []*System
	path    []*System // each waits for the next
}

func (o *sorter) place(s *System) error {
	if o.placed[s] {
		return nil
	}
	if at := slices.Index(o.path, s); at >= 0 {
		chain := []string{s.Label}
		for _, waiting := range slices.Backward(o.path[at:]) {
			chain = append(chain, waiting.Label)
		}
		return &CycleError{s.Schedule, chain, s.Source}
	}
	o.path = append(o.path, s)
	for _, other := range o.earlier[s] {
		if err := o.place(other); err != nil {
			return err
		}
	}
	o.path = o.path[:len(o.path)-1]
	o.placed[s] = true
	o.sorted = append(o.sorted, s)
	return nil
}

// Order returns the order on show: this frame's, or between frames the next one's.
func (w *World) Order() *Order {
	if w.FrameEnded() {
		return w.nextOrder
	}
	return w.order
}

// Move puts a system just before or after another, from the next frame on.
func (w *World) Move(s *System, before bool, other *System) error {
	switch {
	case s == other:
		return fmt.Errorf("cannot move %s beside itself", s.Label)
	case s.Schedule != other.Schedule:
		return fmt.Errorf("%s is in %s and %s is in %s: a system moves only within its schedule",
			s.Label, s.Schedule, other.Label, other.Schedule)
	case s.Schedule == Startup:
		return fmt.Errorf("cannot move %s: a move counts from the next frame, and Startup does not run again", s.Label)
	}
	moved := *w.nextOrder
	moved.Systems = slices.DeleteFunc(slices.Clone(moved.Systems), func(each *System) bool { return each == s })
	at := slices.Index(moved.Systems, other)
	if !before {
		at++
	}
	moved.Systems = slices.Insert(moved.Systems, at, s)
	if err := checkConstraints(moved.Between(s.Schedule, s.Schedule), s); err != nil {
		return err
	}
	w.nextOrder = &moved
	return nil
}

// checkConstraints finds a constraint that is broken by where moved now stands.
func checkConstraints(systems []*System, moved *System) error {
	at := slices.Index(systems, moved)
	for i, other := range systems {
		for _, pair := range [][2]*System{{moved, other}, {other, moved}} {
			declarer, named := pair[0], pair[1]
			runsFirst := (at < i) == (declarer == moved)
			broken := Constraint{Before: !runsFirst, Other: named.Name}
			if other != moved && named.Name != "" && slices.Contains(declarer.Constraints, broken) {
				return fmt.Errorf("cannot move %s there: %s is declared to run %s", moved.Label, declarer.Label, broken)
			}
		}
	}
	return nil
}
