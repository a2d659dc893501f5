package sweep

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// progress is the part of a [Sampler] that other goroutines may read.
type progress struct {
	// framesDone also counts the frames that a run has skipped by ending early.
	framesDone, runsDone atomic.Int64

	mutex sync.Mutex
	// running holds the open timelines by the index of their run.
	running map[int]*debugger.Timeline
}

func (p *progress) showInStatus(index int, timeline *debugger.Timeline) (hide func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.running == nil {
		p.running = map[int]*debugger.Timeline{}
	}
	p.running[index] = timeline
	return func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		delete(p.running, index)
	}
}

// Status may be called from any goroutine. Its system is that of the earliest run that is going on.
func (s *Sampler) Status() history.Status {
	runs := s.Plan.Runs()
	status := history.Status{Done: int(s.framesDone.Load()), Total: runs * s.Plan.Frames}
	if runs > 1 {
		status.Count = fmt.Sprint(s.runsDone.Load(), " of ", english.Count(runs, "run"))
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.running) > 0 {
		status.System = s.running[slices.Min(slices.Collect(maps.Keys(s.running)))].Status().System
	}
	return status
}
