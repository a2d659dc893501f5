package check

import (
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// These are the stages' shares of the bar, as BenchmarkRatioCheckOfAGame has them. The total is
// fixed, so the bar never goes back. Other sims differ too much for the shares to be shown as numbers.
const (
	surveyShare = 50
	repeatShare = 50
	ratesShare  = 100
	freezeShare = 200
	driftShare  = 50
	orderShare  = 550
)

// progress passes on how far a check has come. Any goroutine may use it.
type progress struct {
	mutex  sync.Mutex
	status history.Status
	// frames counts those that all experiments have run.
	frames int
	// tell may be nil.
	tell func(history.Status)
}

func (p *progress) update(change func(*history.Status)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before := p.status
	change(&p.status)
	p.status.Count = english.Count(p.frames, "frame") + " run"
	if p.tell != nil && p.status != before {
		p.tell(p.status)
	}
}

// running names the system whose turn it is, in case it never returns.
func (p *progress) running(system string) { p.update(func(s *history.Status) { s.System = system }) }

// countFrame is called when an experiment has run a frame.
func (p *progress) countFrame() { p.update(func(*history.Status) { p.frames++ }) }

// finish counts the stages that were not needed as done.
func (p *progress) finish() { p.update(func(s *history.Status) { s.Done = s.Total }) }

// A stage is a part of the work.
type stage struct {
	progress    *progress
	share, done int
}

func (p *progress) stage(share int) *stage { return &stage{progress: p, share: share} }

// reach says which part of the stage is done, from 0 to 1.
func (s *stage) reach(part float64) {
	s.progress.update(func(status *history.Status) {
		done := max(s.done, int(part*float64(s.share)))
		status.Done += done - s.done
		s.done = done
	})
}

// count is reach for some number of equal steps.
func (s *stage) count(done, total int) { s.reach(float64(done) / float64(max(1, total))) }
