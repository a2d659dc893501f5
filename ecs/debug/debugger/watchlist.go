package debugger

import (
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// An Identity says who an entity is, in a way that outlasts a change of code.
type Identity = replay.Identity

// A Watchlist holds the stops and plots of a run, in a form that can be stored.
type Watchlist struct {
	// Stops holds the console line that sets each.
	Stops []string `json:"stops,omitempty"`
	// Plots holds the text of each. It is nil if the user has not chosen any, and empty if they chose none.
	Plots []string `json:"plots,omitzero"`
	// Entities says who is meant by the ids in those, since other code gives out other ids.
	// An id that it leaves out is taken as it is.
	Entities []replay.Identity `json:"entities,omitempty"`
}

// Watchlist returns the timeline's stops and, unless they are still the sim's own, its plots.
func (t *Timeline) Watchlist(simsPlots []string) (list Watchlist) {
	if !t.Plots.Are(simsPlots) {
		list.Plots = append([]string{}, t.Plots.Texts()...)
	}
	list.Stops = t.Stops.Lines()
	for _, text := range slices.Concat(list.Stops, list.Plots) {
		for _, e := range expression.IDs(text) {
			list.Entities = append(list.Entities, t.Identify(e))
		}
	}
	return list
}

// Restore sets the stops of a list, and its plots if it has chosen any. The timeline should stand
// where the list was made. What no longer fits is left out with a warning.
func (t *Timeline) Restore(list Watchlist) {
	for _, line := range t.withPresentIDs("stop", list.Stops, list.Entities) {
		t.restoreStop("stop", line)
	}
	if list.Plots != nil {
		t.Plots.Set(t.withPresentIDs("plot", list.Plots, list.Entities))
	}
}

// withPresentIDs rewrites some texts with the ids that their entities have now.
func (t *Timeline) withPresentIDs(kind string, texts []string, entities []replay.Identity) (rewritten []string) {
	ids, unsure := map[ecs.Entity]ecs.Entity{}, map[ecs.Entity]bool{}
	for _, identity := range entities {
		found, sure := t.Find(identity)
		ids[identity.Entity], unsure[identity.Entity] = found, !sure
	}
	for _, text := range texts {
		if slices.ContainsFunc(expression.IDs(text), func(e ecs.Entity) bool { return unsure[e] }) {
			t.Warn(fmt.Sprintf("left out the %s %.80q: in the new code, no entity is surely the same one. Set it again", kind, text))
		} else {
			rewritten = append(rewritten, expression.ReplaceIDs(text, ids))
		}
	}
	return rewritten
}
