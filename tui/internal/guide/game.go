package guide

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// claimable lists the keys that an activity may claim.
var claimable = [...]ecs.Key{ecs.Enter, "KeyS", "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9"}

// A game is what the guide knows of the run on show, to tell whose a key is.
// Keys come while a job has the world, so this is a copy.
type game struct {
	playing bool
	// used holds the claimable keys that the sim's systems have asked about.
	used []ecs.Key
}

func (g *game) observe(world *inspect.World, playing bool) {
	g.playing = playing
	for _, key := range claimable {
		if world.HasAskedForKey(key) && !slices.Contains(g.used, key) {
			g.used = append(g.used, key)
		}
	}
}

func (g *game) wants(key ecs.Key) bool { return g.playing && slices.Contains(g.used, key) }
