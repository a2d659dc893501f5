package stops

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// An id in a stop's expression means another entity after a reload. So the stop waits until
// the new run has spawned the same entities, and then takes their new ids.

// An entitySearch is a stop's wait for its entities.
type entitySearch struct {
	missing map[ecs.Entity]replay.Identity
	found   map[ecs.Entity]ecs.Entity
	// lastFrame is that of the reload. An entity that has not come by its end is given up.
	lastFrame int
}

// Lines returns the console line that sets each stop. It leaves out a stop that still waits, whose ids would mislead.
func (s *Set) Lines() (lines []string) {
	for _, stop := range s.stops {
		if stop.search == nil {
			lines = append(lines, stop.Text)
		}
	}
	return lines
}

// Adopt takes over the stops of the timeline before a reload, apart from where they have hit.
func (s *Set) Adopt(old *Set) {
	s.stops, s.lastID = old.All(), old.lastID
	s.FollowLines()
	for i := range s.stops {
		stop := &s.stops[i]
		stop.Frames = nil
		ids := expression.IDs(cmp.Or(stop.Condition, stop.Watched))
		if len(ids) == 0 {
			continue
		}
		wait := &entitySearch{map[ecs.Entity]replay.Identity{}, map[ecs.Entity]ecs.Entity{}, old.history.Position().Frame}
		for _, e := range ids {
			wait.missing[e] = old.identify(*stop, e)
		}
		stop.search = wait
	}
	s.findEntities()
}

// identify describes an entity of a stop, which may still be waiting since an earlier reload.
func (s *Set) identify(stop Stop, e ecs.Entity) replay.Identity {
	if stop.search == nil {
		return s.history.Identify(e)
	}
	if identity, missing := stop.search.missing[e]; missing {
		return identity
	}
	return s.history.Identify(stop.search.found[e])
}

// findEntities looks in the world on show for the entities that stops wait for.
func (s *Set) findEntities() {
	for i := len(s.stops) - 1; i >= 0; i-- {
		stop := &s.stops[i]
		if stop.search == nil {
			continue
		}
		for old, identity := range stop.search.missing {
			if e, sure := s.history.Find(identity); sure {
				stop.search.found[old] = e
				delete(stop.search.missing, old)
			}
		}
		switch w := s.history.World(); {
		case len(stop.search.missing) == 0:
			stop.renumber(stop.search.found)
		case w.Position().Frame >= stop.search.lastFrame && w.FrameEnded():
			s.history.Warn(fmt.Sprintf("left out the stop `%s`: in the new code, no entity is surely the same one. Set it again", stop.Text))
			s.Delete(stop.ID)
		}
	}
}

// renumber ends a stop's wait.
func (s *Stop) renumber(ids map[ecs.Entity]ecs.Entity) {
	source := cmp.Or(s.Condition, s.Watched)
	s.Text = strings.TrimSuffix(s.Text, source) + expression.ReplaceIDs(source, ids)
	s.Condition, s.Watched, s.search = expression.ReplaceIDs(s.Condition, ids), expression.ReplaceIDs(s.Watched, ids), nil
	_ = s.compile() // One id is as good as another to the compiler.
}
