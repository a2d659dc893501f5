package panel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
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
}

// breakpointOn returns the stop that is set before a system, if there is one.
func (v *View) breakpointOn(system string) (debug.Stop, bool) {
	at := slices.IndexFunc(v.Stops, func(stop debug.Stop) bool { return stop.System == system })
	if at < 0 {
		return debug.Stop{}, false
	}
	return v.Stops[at], true
}

func (v *View) toggleBreakpoint(system string) Request {
	if stop, ok := v.breakpointOn(system); ok {
		return deleteStop(stop)
	}
	return Request{Line: "break " + strconv.Quote(system)}
}

// toggleStop sets the stop that a console line describes, or deletes it if it is set.
func (v *View) toggleStop(line string) Request {
	for _, stop := range v.Stops {
		if stop.Text == line {
			return deleteStop(stop)
		}
	}
	return Request{Line: line}
}

func deleteStop(stop debug.Stop) Request { return Request{Line: "delete " + number(stop.ID)} }

// spell writes an entity as the console reads it.
func (v *View) spell(e ecs.Entity) string { return v.World.Spell(inspect.Path{Entity: e}) }

// contains reports whether any of the texts has the filter in it, in any letter case.
func contains(filter string, texts ...string) bool {
	filter = strings.ToLower(filter)
	return slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(strings.ToLower(s), filter) })
}
