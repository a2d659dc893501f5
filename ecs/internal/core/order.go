package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// An Order lists the systems that take turns, group by group. It never changes.
type Order struct {
	Systems []*System
	groups  map[Group][]*System
}

func newOrder(systems []*System) *Order {
	order := &Order{Systems: systems, groups: map[Group][]*System{}}
	for _, s := range systems {
		order.groups[s.Group()] = append(order.groups[s.Group()], s)
	}
	return order
}

// A CycleError reports constraints that no order can meet.
type CycleError struct {
	Schedule Schedule
	// Chain labels systems that must each run before the next. Its ends are the same.
	Chain []string
}

func (e *CycleError) Error() string {
	return fmt.Sprintf("systems in %s wait for each other: %s. Remove one of their runAfter or runBefore constraints",
		e.Schedule, strings.Join(e.Chain, " → "))
}

// groups lists the groups of systems in the order in which a frame reaches them.
func (w *World) groups() []Group {
	groups := []Group{{Schedule: Startup}, {Schedule: First}}
	for _, state := range w.builtin.states {
		for _, value := range state.Values {
			groups = append(groups, state.group(declare.OnExit, value))
		}
		groups = append(groups, state.group(declare.OnSwitch, ""))
		for _, value := range state.Values {
			groups = append(groups, state.group(declare.OnEnter, value))
		}
	}
	for schedule := FixedPreUpdate; schedule <= Last; schedule++ {
		groups = append(groups, Group{Schedule: schedule})
	}
	return groups
}

// sortSystems keeps the order in which systems were added, as far as their constraints allow.
func (a *App) sortSystems() (*Order, error) {
	added := newOrder(a.systems)
	var sorted []*System
	for _, group := range a.world.groups() {
		systems := added.groups[group]
		a.resolveConstraints(systems)
		sorter := sorter{earlier: predecessors(systems), placed: map[*System]bool{}}
		for _, s := range systems {
			if err := sorter.place(s); err != nil {
				return nil, err
			}
		}
		sorted = append(sorted, sorter.sorted...)
	}
	return newOrder(sorted), nil
}

// resolveConstraints fills in Follows for the systems of one group, in the order declared.
func (a *App) resolveConstraints(systems []*System) {
	named, sets := map[string][]*System{}, map[string][]*System{}
	for _, s := range systems {
		named[s.Name] = append(named[s.Name], s)
		if members := sets[s.Set]; s.Chained && len(members) > 0 {
			s.Follows = append(s.Follows, members[len(members)-1])
		}
		sets[s.Set] = append(sets[s.Set], s)
	}
	delete(named, "")
	delete(sets, "")
	for _, s := range systems {
		for _, constraint := range s.Constraints {
			// A name stands for a set only if no system has it.
			others := named[constraint.Other]
			if len(others) == 0 {
				others = slices.DeleteFunc(slices.Clone(sets[constraint.Other]), func(member *System) bool { return member == s })
			}
			if len(others) == 0 && len(sets[constraint.Other]) == 0 {
				a.warnUnknownName(s, constraint)
			}
			for _, other := range others {
				if constraint.Before {
					other.Follows = append(other.Follows, s)
				} else {
					s.Follows = append(s.Follows, other)
				}
			}
		}
	}
}

// predecessors lists, for each system, the systems that must run before it. For a trailing
// system, those are all that no constraint puts after it.
func predecessors(systems []*System) map[*System][]*System {
	earlier := map[*System][]*System{}
	for _, s := range systems {
		earlier[s] = s.Follows
	}
	for _, s := range systems {
		if s.Trailing {
			earlier[s] = append(notFollowing(s, systems, earlier), earlier[s]...)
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

func (a *App) warnUnknownName(s *System, constraint declare.Constraint) {
	var names []string
	advice := ""
	for _, other := range a.systems {
		for _, name := range []string{other.Name, other.Set} {
			if name != "" && name == constraint.Other {
				advice = fmt.Sprintf(" It is in %s, and constraints only order the systems of one schedule.", other.Group())
			} else if name != "" && other != s && other.Group() == s.Group() {
				names = append(names, name)
			}
		}
	}
	if advice == "" {
		advice = english.Suggest(constraint.Other, names)
	}
	a.Tell(trace.Note{Kind: trace.Warned, Code: trace.UnknownName, System: s.Label, Subject: constraint.Other, Source: s.Source, Text: fmt.Sprintf(
		"%q is ignored: %s has no system called %q.%s", constraint, s.Group(), constraint.Other, advice)})
}

// A sorter places each system after those that must run before it. It goes depth first.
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
		return &CycleError{s.Schedule, chain}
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

// Order returns this frame's order or, between frames, the next one's.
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
	case s.Schedule == Observer:
		return fmt.Errorf("cannot move %s: observers run in the order added", s.Label)
	case s.Group() != other.Group():
		return fmt.Errorf("%s is in %s and %s is in %s: a system moves only within its schedule",
			s.Label, s.Group(), other.Label, other.Group())
	case s.Schedule == Startup:
		return fmt.Errorf("cannot move %s: a move counts from the next frame, and Startup does not run again", s.Label)
	}
	systems := slices.DeleteFunc(slices.Clone(w.nextOrder.Systems), func(each *System) bool { return each == s })
	at := slices.Index(systems, other)
	if !before {
		at++
	}
	moved := newOrder(slices.Insert(systems, at, s))
	if err := checkMove(moved.groups[s.Group()], s); err != nil {
		return err
	}
	w.nextOrder = moved
	return nil
}

// checkMove returns an error if the new place of moved breaks a constraint.
func checkMove(systems []*System, moved *System) error {
	at := slices.Index(systems, moved)
	for i, other := range systems {
		first, second := other, moved
		if i > at {
			first, second = moved, other
		}
		if other == moved || !slices.Contains(first.Follows, second) {
			continue
		}
		if first.Name != "" && slices.Contains(second.Constraints, declare.Constraint{Before: true, Other: first.Name}) {
			return fmt.Errorf("cannot move %s there: %s is declared to run before %s", moved.Label, second.Label, first.Name)
		}
		return fmt.Errorf("cannot move %s there: %s is declared to run after %s", moved.Label, first.Label, cmp.Or(second.Name, second.Label))
	}
	return nil
}
