package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// gracePeriod is how long interrupted work may take to end by itself.
const gracePeriod = 500 * time.Millisecond

// An interruption is the error of work that a signal has ended.
type interruption struct {
	signal os.Signal
	// abandoned is set if the work is still running, so nothing that it uses may be touched again.
	// system then names the system that it is in, if that is known.
	abandoned bool
	system    string
}

func (i *interruption) Error() string {
	if i.system != "" {
		return fmt.Sprintf("interrupted while waiting for the system %s", i.system)
	}
	return "interrupted"
}

func isAbandoned(err error) bool {
	stop, ok := errors.AsType[*interruption](err)
	return ok && stop.abandoned
}

// supervise does work that can take long, and shows its progress. It calls status from another goroutine.
// Ctrl+C or a failure of standard output cancels the work. After Ctrl+C, work that does not end is left behind.
func (p *program) supervise(ctx context.Context, status func() history.Status, work func(context.Context) error) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	stop := &interruption{}
	defer func() {
		if stop.signal == nil {
			signal.Stop(signals)
			return
		}
		// One Ctrl+C arrives twice: from the terminal, and through the watcher. The second must not end a prompt.
		time.AfterFunc(gracePeriod, func() { signal.Stop(signals) })
	}()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var result error
	ended, shown := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(shown)
		p.showProgress(ctx, status)
		cancel() // The output may have failed.
	}()
	go func() {
		defer close(ended)
		err := work(ctx)
		cancel()
		<-shown
		result = cmp.Or(p.flush(), err)
	}()

	select {
	case <-ended:
		return result
	case stop.signal = <-signals:
	}
	cancel()
	select {
	case <-ended:
	case <-time.After(gracePeriod):
		stop.abandoned, stop.system = true, status().System
	}
	return stop
}

// interruptibly does work that reports its own progress, and that Ctrl+C ends.
func (p *program) interruptibly(ctx context.Context, work func(context.Context) error) error {
	return p.supervise(ctx, func() history.Status { return history.Status{} }, work)
}

const (
	// A terminal shows progress after firstProgress. A log file gets a line every progressInterval.
	firstProgress    = 500 * time.Millisecond
	progressInterval = 5 * time.Second
	refreshInterval  = 100 * time.Millisecond
)

// showProgress goes on until ctx ends or standard output fails.
func (p *program) showProgress(ctx context.Context, status func() history.Status) {
	ticker := time.NewTicker(refreshInterval)
	defer ticker.Stop()
	start := time.Now()
	meter, nextLine := meter{moved: start}, progressInterval
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.broken:
			return
		case now := <-ticker.C:
			elapsed := now.Sub(start)
			line := meter.read(status(), now)
			switch {
			case line != "" && p.stderr.terminal && elapsed >= firstProgress:
				p.showStatus(line)
			case line != "" && elapsed >= nextLine:
				fmt.Fprintln(p.stderr, line)
				nextLine += progressInterval
			default:
				_ = p.flush() // A failure closes p.broken.
			}
		}
	}
}

// A meter puts progress into words. It does not guess the time that is left, since a sim's
// frames often get slower or faster as it goes on.
type meter struct {
	last  history.Status
	moved time.Time
}

func (m *meter) read(status history.Status, now time.Time) string {
	if status != m.last {
		m.last, m.moved = status, now
	}
	var line string
	if done, total := min(status.Done, status.Total), status.Total; total > 0 {
		const width = 20
		part := float64(done) / float64(total)
		count := cmp.Or(status.Count, fmt.Sprintf("%3d%%  %d of %s", int(part*100), done, english.Count(total, "frame")))
		line = fmt.Sprintf("[%-*s] %s", width, strings.Repeat("#", int(part*width)), count)
	}
	if waited := now.Sub(m.moved); status.System != "" && waited >= time.Second {
		line += fmt.Sprintf("  %s has been running for %v", english.Safe(status.System), waited.Truncate(time.Second))
	}
	return strings.TrimSpace(line)
}
