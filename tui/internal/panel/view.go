package panel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A View is all that a panel may look at. It is good for one call.
type View struct {
	session.View
	Theme *theme.Theme
	Keys  keymap.Bindings
	// Selected is the entity, and System the label of the system, that the user has picked.
	Selected ecs.Entity
	System   string
	// Lit is set while that system's entities should stand out.
	Lit bool
	// Untimed leaves out wall-clock times, which differ from run to run.
	Untimed bool

	// titles is filled in when first needed.
	titles map[string]string
}

// title returns what the screen calls the system or observer that has a label.
func (v *View) title(label string) string {
	if v.titles == nil {
		v.titles = map[string]string{}
		for _, system := range slices.Concat(v.World.Systems(), v.World.Observers()) {
			v.titles[system.Label] = titleOf(system)
		}
	}
	return cmp.Or(v.titles[label], label)
}

// titleOf calls an unnamed system by its variable. A named one keeps its label, which tells twins apart.
func titleOf(system inspect.System) string {
	if system.Name != "" {
		return system.Label
	}
	return system.Title()
}

// problemsOf returns a system's warnings, or its errors.
func (v *View) problemsOf(label string, kind trace.NoteKind) (problems []history.Problem) {
	for _, problem := range v.Problems {
		if problem.Kind == kind && actorOf(&problem.Note) == label {
			problems = append(problems, problem)
		}
	}
	return problems
}

// actorOf returns the label of the observer that made a note, or else of the system.
func actorOf(note *trace.Note) string { return cmp.Or(note.Observer, note.System) }

// inHand reports whether the row that a system has just been through is an entity's.
func (v *View) inHand(e ecs.Entity) bool { return slices.Contains(v.Point.Entities, e) }

func (v *View) hasBreakpoint(system string) bool {
	return slices.ContainsFunc(v.Stops, func(stop stops.Stop) bool { return stop.System == system })
}

func (v *View) toggleBreakpoint(system string) Request {
	return v.toggleStop(command.Break{System: system}, func(stop stops.Stop) bool { return stop.System == system })
}

func (v *View) toggleEventStop(event string) Request {
	return v.toggleStop(command.Break{Event: event}, func(stop stops.Stop) bool { return stop.Event == event })
}

func (v *View) toggleErrorStop() Request {
	return v.toggleStop(command.Break{Error: true}, func(stop stops.Stop) bool { return stop.OnError })
}

func (v *View) toggleWatch(expression string) Request {
	return v.toggleStop(command.Watch{Expression: expression}, func(stop stops.Stop) bool { return stop.Watched == expression })
}

// toggleStop deletes the stop that matches or, if there is none, sets it.
func (v *View) toggleStop(set command.Command, matches func(stops.Stop) bool) Request {
	if at := slices.IndexFunc(v.Stops, matches); at >= 0 {
		return Request{Command: command.DeleteStop{ID: v.Stops[at].ID}}
	}
	return Request{Command: set}
}

// spell writes an entity as the console reads it.
func (v *View) spell(e ecs.Entity) string { return v.World.Spell(inspect.Path{Entity: e}) }

// contains reports whether any of the texts has the filter in it, in any letter case.
func contains(filter string, texts ...string) bool {
	filter = strings.ToLower(filter)
	return slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(strings.ToLower(s), filter) })
}
