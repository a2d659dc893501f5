package host

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// A guard stops a turn that runs away with time or memory. It checks from another
// goroutine at intervals, so a turn of ordinary length is over before the first check.
type guard struct {
	vm      *goja.Runtime
	timeout time.Duration
	timer   *time.Timer

	mutex sync.Mutex
	// ctx is nil between turns.
	ctx      context.Context
	deadline time.Time
	// heap is the memory in use at the first check.
	heap    uint64
	reason  error
	overran bool
}

const (
	checkInterval = 20 * time.Millisecond
	// maxGrowth is the memory that one turn may add.
	maxGrowth = 512 << 20
)

// goja cannot interrupt a regular expression that backtracks without end. This timeout
// ends the match, after which the guard stops the turn.
func init() { regexp2.DefaultMatchTimeout = 5 * time.Second }

// begin starts the clock. A system that overran in its last turn gets a tenth of the
// time, and then a fiftieth, so that an endless loop does not take seconds every frame.
func (g *guard) begin(ctx context.Context, overruns int) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	allowed := g.timeout / [...]time.Duration{1, 10, 50}[min(overruns, 2)]
	allowed = max(allowed, min(g.timeout, 100*time.Millisecond))
	g.ctx, g.deadline, g.heap, g.reason, g.overran = ctx, time.Now().Add(allowed), 0, nil, false
	if g.timer == nil {
		g.timer = time.AfterFunc(checkInterval, g.check)
	} else {
		g.timer.Reset(checkInterval)
	}
}

// end reports whether the turn overran.
func (g *guard) end() bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.ctx = nil
	g.timer.Stop()
	g.vm.ClearInterrupt()
	return g.overran
}

func (g *guard) check() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch {
	case g.ctx == nil:
		return
	case g.reason != nil:
	case g.ctx.Err() != nil:
		g.reason = g.ctx.Err()
	case time.Now().After(g.deadline):
		g.reason, g.overran = fmt.Errorf("stopped for running longer than the limit of %s. Does a loop never end?", g.timeout), true
	case g.hasGrownTooMuch():
		g.reason, g.overran = fmt.Errorf("stopped for taking more than %d MiB of memory in one run. Does a loop never end?", maxGrowth>>20), true
	}
	if g.reason != nil {
		g.vm.Interrupt(g.reason)
	}
	g.timer.Reset(checkInterval)
}

// hasGrownTooMuch counts only what survived the latest collection, so that garbage does not count.
func (g *guard) hasGrownTooMuch() bool {
	if g.heap == 0 {
		g.heap = heapMemory()
	}
	return liveMemory() > g.heap+maxGrowth
}

// stop ends the turn from inside, in a way that the script cannot catch.
func (g *guard) stop(format string, args ...any) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.reason = fmt.Errorf(format, args...)
	g.vm.Interrupt(g.reason)
}
