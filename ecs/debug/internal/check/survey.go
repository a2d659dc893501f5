package check

import (
	"fmt"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A survey is one plain run of the sim, watched turn by turn.
type survey struct {
	run   *run
	began time.Time
	// order is the running order at the start, and precedence what of it is declared.
	order      []string
	precedence precedence
	footprints map[string]*footprint
	trace      trace
	shadow     *shadow
	// startup holds the world after each system of Startup, and under "" before them.
	startup map[string]*inspect.World

	complaints complaints
	queries    queryWatch
}

// runaway is the time after which a system that fails is taken to have been
// stopped in an endless loop. Waiting for that in every frame would take hours.
const runaway = time.Second

func (l *lab) takeSurvey() error {
	r, err := startRun(l.ctx, l.Build, l.Journal)
	if err != nil {
		return err
	}
	systems := r.world.Systems()
	s := &survey{
		run: r, order: r.order, precedence: precedenceOf(systems), footprints: map[string]*footprint{},
		shadow: newShadow(r.world), startup: map[string]*inspect.World{"": r.world.Snapshot(nil)}, queries: watchQueries(systems),
	}
	l.survey = s
	s.shadow.catchUp()
	s.trace.add(r)
	for i, system := range systems {
		s.footprints[system.Label] = newFootprint(system, r.engine.App(), r.engine.Order().Systems[i])
	}
	for frame := 0; frame <= len(l.Journal.Frames); frame++ {
		for !r.reached(frame) {
			if err := l.surveyTurn(); err != nil {
				return err
			}
		}
		if frame <= 1 {
			s.began = time.Now()
		}
		l.advance(min(frame, surveyWork))
	}
	if len(l.benched) > 0 {
		s.trace = trace{} // Later runs lack a system that this one began with.
	}
	l.tell(func(status *history.Status) { status.System = "" })
	l.find(s.complaints.findings(s)...)
	l.find(s.unreadEvents()...)
	l.find(s.queries.findings(s)...)
	return nil
}

func (l *lab) surveyTurn() error {
	s, r := l.survey, l.survey.run
	if r.edit() {
		s.shadow.catchUp()
	}
	next := r.nextFrame()
	turn, _ := r.world.NextTurn(next.Duration)
	l.tell(func(status *history.Status) { status.System = turn.System })
	s.queries.look(r.world, turn.System)
	r.take(next)

	at := spotOf(r.world)
	if s.trace.add(r); at.frame == 0 {
		s.startup[at.System] = r.world.Snapshot(nil)
	}
	if f := s.footprints[at.System]; f != nil {
		// An entity that the system made at once may have matched during its turn.
		s.queries.dropMatching(at.System)
		f.record(r.notes, at)
		// A script can also write to an object that it has kept, so now and then look at everything.
		s.shadow.blame(f, f.access.World || f.access.Commands || at.frame <= 2 || at.frame%64 == 0)
		s.complaints.record(r.notes, at)
		if f.runaway && !l.benched[f.Label] {
			r.disable(f.Label)
			l.bench(f.Label, "it takes too long to fail")
		}
	}
	return l.ctx.Err()
}

// bench leaves a system out of all further runs.
func (l *lab) bench(label, because string) {
	l.benched[label], l.survey.trace = true, trace{}
	l.report.Caveats = append(l.report.Caveats, fmt.Sprintf("Order and frame rate were checked without %s, because %s.", label, because))
}
