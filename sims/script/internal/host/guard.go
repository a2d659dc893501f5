package host

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// Limits bounds what a script may take.
type Limits struct {
	// Timeout is how long one run of a system, or all modules together, may take.
	Timeout time.Duration
	// OnUnstoppable, if set, is called once, from another goroutine, when a script has
	// passed a limit inside one operation of goja's, where it cannot be stopped.
	OnUnstoppable func(error)
	// OnTurn, if set, is told whose turn is about to begin, and may refuse it.
	OnTurn func(who string) (end func(), err error)
}

// A guard stops a turn that runs away with time or memory. It checks from another
// goroutine at intervals, so a turn of ordinary length is over before the first check.
type guard struct {
	vm     *goja.Runtime
	limits Limits
	timer  *time.Timer

	mutex sync.Mutex
	// ctx is nil between turns.
	ctx context.Context
	// who names the running system, for a message.
	who             string
	began, deadline time.Time
	// heap is the memory that was in use when the turn began, as measured at heapAt.
	heap   uint64
	heapAt time.Time
	// reason is why the turn has been interrupted. ignored counts the checks at which it has still been running.
	reason  error
	ignored int
}

// An overrun is the reason for stopping a turn that passed its limit on time or memory.
type overrun struct{ limit string }

func (o overrun) Error() string {
	return "stopped for " + o.limit + ". Does a loop never end? Something in its body has to make its condition false"
}

const (
	checkInterval = 20 * time.Millisecond
	// maxGrowth is the memory that one turn may add.
	maxGrowth = 512 << 20
	// maxMatchTime ends a regular expression that backtracks without end, which goja
	// cannot interrupt. The guard then stops the turn.
	maxMatchTime = 5 * time.Second
)

func init() { regexp2.DefaultMatchTimeout = maxMatchTime }

// begin starts the clock. A system that overran in its last turn gets a tenth of the
// time, and then a fiftieth, so that an endless loop does not take seconds every frame.
// slack multiplies the time.
func (g *guard) begin(ctx context.Context, who string, overruns, slack int) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	allowed := g.limits.Timeout / [...]time.Duration{1, 10, 50}[min(overruns, 2)]
	allowed = max(allowed, min(g.limits.Timeout, 100*time.Millisecond)) * time.Duration(slack)
	now := time.Now()
	g.ctx, g.who, g.began, g.deadline, g.reason, g.ignored = ctx, who, now, now.Add(allowed), nil, 0
	if now.Sub(g.heapAt) > checkInterval {
		g.heap, g.heapAt = heapMemory(), now
	}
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
	_, overran := errors.AsType[overrun](g.reason)
	return overran
}

func (g *guard) check() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch {
	case g.ctx == nil:
		return
	case g.reason != nil:
		g.ignored++
	case g.ctx.Err() != nil:
		g.reason = g.ctx.Err()
	case time.Now().After(g.deadline):
		g.reason = overrun{fmt.Sprintf("running longer than the limit of %s", g.limits.Timeout)}
	case liveMemory() > g.heap+maxGrowth || g.isFarOverMemory():
		g.reason = overrun{fmt.Sprintf("taking more than %d MiB of memory in one run", maxGrowth>>20)}
	}
	if g.reason != nil {
		g.vm.Interrupt(g.reason)
	}
	if reason, ok := errors.AsType[overrun](g.reason); ok && g.limits.OnUnstoppable != nil && g.isUnstoppable() {
		go g.limits.OnUnstoppable(fmt.Errorf("%s is %s, inside one operation that cannot be stopped. "+
			"Is an array, a string or a BigInt huge? %s", g.who, reason.limit, arrayByEntityAdvice))
		g.limits.OnUnstoppable = nil
	}
	g.timer.Reset(checkInterval)
}

const arrayByEntityAdvice = "An entity's id is a large number, so an array that is indexed by entity grows to billions of items: use a Map"

// isFarOverMemory reports whether the heap is over the limit even if much of it is garbage.
// It does not wait for a collection, which one huge allocation can hold up.
func (g *guard) isFarOverMemory() bool {
	garbagePercent := min(readMetric("/gc/gogc:percent"), 10_000)
	return heapMemory() > (g.heap+maxGrowth)*(100+garbagePercent)/100+maxGrowth/2
}

// isUnstoppable reports whether the turn has ignored its interrupt for too long. It
// counts checks as well as time, because time also passes while the program is suspended.
func (g *guard) isUnstoppable() bool {
	const fewChecks, manyChecks = 10, 50
	if g.isFarOverMemory() {
		return g.ignored >= fewChecks
	}
	return g.ignored >= manyChecks && time.Since(g.began) > max(g.limits.Timeout, maxMatchTime)+time.Second
}

// stop ends the turn from inside, in a way that the script cannot catch.
func (g *guard) stop(format string, args ...any) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.reason = fmt.Errorf(format, args...)
	g.vm.Interrupt(g.reason)
}

// A memoryLimit stops a script that keeps a little more in every frame, which the guard of
// one turn never notices. Go cannot measure the script's memory alone, so this measures the whole program's.
type memoryLimit struct {
	nextCheck time.Time
	reached   error
}

// maxMemory applies unless GOMEMLIMIT sets another limit.
const maxMemory = 2 << 30

// check returns an error while the program holds too much for a system to run.
func (m *memoryLimit) check() error {
	if time.Now().Before(m.nextCheck) {
		return m.reached
	}
	limit := uint64(debug.SetMemoryLimit(-1))
	if limit == math.MaxInt64 {
		limit = maxMemory
	}
	pause := checkInterval
	m.reached = nil
	if heapMemory() > limit {
		// Only a collection tells how much of that is garbage.
		runtime.GC()
		if liveMemory() > limit {
			pause, m.reached = 10*time.Second, fmt.Errorf("not run, because the sandbox holds more than its limit of %d MiB of memory. "+
				"Does a list or a map grow in every frame? If the sim needs more, set GOMEMLIMIT, as in GOMEMLIMIT=8GiB", limit>>20)
		}
	}
	m.nextCheck = time.Now().Add(pause)
	return m.reached
}

func heapMemory() uint64 { return readMetric("/memory/classes/heap/objects:bytes") }

func liveMemory() uint64 { return readMetric("/gc/heap/live:bytes") }

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
