package check

import (
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// A survey is one plain run of the sim, watched turn by turn.
type survey struct {
	run   *run
	began time.Time
	// order is the running order at the start, and precedence what of it is declared.
	order      []string
	precedence precedence
	footprints map[string]*footprint
	hashes     hashList
	shadow     *shadow
	// startup holds the world after each system of Startup, and under "" before them.
	startup map[string]*inspect.World

	warnings warnings
	defaults defaultsWatch
	dangling danglingWatch
	// firstUses has an entry for each component of the seenTables.
	firstUses  []firstUse
	seenTables map[*storage.Layout]bool
	queries    queryWatch
}

// runaway is the time after which a system that fails is taken to have been
// stopped in an endless loop. Waiting for that in every frame would take hours.
const runaway = time.Second

func (c *checker) takeSurvey() error {
	r, err := c.start(c.Journal)
	if err != nil {
		return err
	}
	systems := r.world.Systems()
	s := &survey{
		run: r, order: r.order, precedence: precedenceOf(systems), footprints: map[string]*footprint{},
		shadow: newShadow(r.world), startup: map[string]*inspect.World{"": r.world.Snapshot(nil)}, queries: watchQueries(systems),
		seenTables: map[*storage.Layout]bool{}, dangling: danglingWatch{reported: map[string]bool{}},
	}
	c.survey = s
	s.defaults = defaultsWatch{}
	r.engine.Types().OnComplete = s.defaults.completing
	s.warnings.record(r.Notes(), turnEnd{})
	s.shadow.catchUp()
	s.hashes.add(r)
	for i, system := range systems {
		s.footprints[system.Label] = newFootprint(system, r.engine.App(), r.engine.Order().Systems[i])
	}
	progress := c.progress.stage(surveyShare)
	for frame := 0; frame <= len(c.Journal.Frames); frame++ {
		for !r.Reached(frame) {
			if err := c.surveyTurn(); err != nil {
				return err
			}
		}
		if frame%danglingInterval == 0 && c.wants(DanglingID) {
			s.dangling.look(s)
		}
		if frame <= 1 {
			s.began = time.Now()
		}
		progress.count(frame, len(c.Journal.Frames))
	}
	if len(c.excluded) > 0 {
		s.hashes = hashList{} // Later runs lack a system that this one began with.
	}
	for _, f := range s.footprints {
		f.sumUp()
	}
	c.progress.running("")
	c.noteGaps()
	c.find(s.warnings.findings(s)...)
	c.find(s.unreadEvents()...)
	c.find(s.unaddedSystems()...)
	c.find(s.unusedComponents()...)
	c.find(s.dangling.findings...)
	c.find(s.queries.findings(s)...)
	return nil
}

func (c *checker) surveyTurn() error {
	s, r := c.survey, c.survey.run
	if r.edit() {
		s.shadow.catchUp()
	}
	turn, _ := r.world.NextTurn(r.NextFrame().Duration)
	c.progress.running(turn.System)
	s.queries.look(r.world, turn.System)
	exposed := s.exposedColumns(s.footprints[turn.System])
	r.Advance()

	at := lastTurnOf(r.world)
	s.hashes.add(r)
	if at.frame == 0 {
		s.startup[at.System] = r.world.Snapshot(nil)
	}
	if f := s.footprints[at.System]; f != nil {
		// An entity that the system made at once may have matched during its turn.
		s.queries.dropMatching(at.System)
		f.record(r.Notes(), at)
		c.findLostWrites(f, exposed, at)
		c.findOverwrites(f, at)
		s.noteFirstUses(f.System, at)
		// A script can also write to an object that it has kept, so now and then look at everything.
		s.shadow.record(f, f.Builtin && f.Schedule == inspect.Transition || f.access.World || f.access.Commands || at.frame <= 2 || at.frame%64 == 0)
		s.warnings.record(r.Notes(), at)
		if f.runaway && !c.excluded[f.Label] {
			r.disable(f.Label)
			c.exclude(f.Label, "it ran for more than a second and then failed")
		}
	}
	return c.ctx.Err()
}

// exclude leaves a system out of all further runs.
func (c *checker) exclude(label, because string) {
	c.excluded[label], c.survey.hashes = true, hashList{}
	c.addCaveat("Order and frame rate were checked without %s, because %s.", label, because)
}
