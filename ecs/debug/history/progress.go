package history

import (
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// A Status says what a timeline is busy with.
type Status struct {
	// System is the label of the system that is running, if any.
	System string
	// Done and Total count the frames of a long move. Total is zero otherwise.
	Done, Total int
}

// progress is the part of a timeline that other goroutines may read.
type progress struct {
	runner      atomic.Pointer[replay.Runner]
	done, total atomic.Int64
}

func (p *progress) status() Status {
	return Status{p.runner.Load().Running(), int(p.done.Load()), int(p.total.Load())}
}

// begin reports a move of that many frames, until end is called.
func (p *progress) begin(frames int) {
	p.done.Store(0)
	p.total.Store(int64(frames))
}

func (p *progress) end() { p.total.Store(0) }
