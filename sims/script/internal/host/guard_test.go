package host

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dop251/goja"
)

// These tests run on the clock of synctest. A sleep stands for a script that is busy.

// isInterrupted reports whether a script would be stopped at its next instruction.
func isInterrupted(g *guard) bool {
	synctest.Wait()
	_, err := g.vm.RunString("0")
	return err != nil
}

func TestATurnGetsLessTimeAfterItHasOverrun(t *testing.T) {
	for _, c := range []struct {
		timeout         time.Duration
		overruns, slack int
		want            time.Duration
	}{
		{10 * time.Second, 0, 1, 10 * time.Second},
		{10 * time.Second, 1, 1, time.Second},
		{10 * time.Second, 7, 1, 200 * time.Millisecond},
		{10 * time.Second, 1, 3, 3 * time.Second},
		{time.Second, 2, 1, 100 * time.Millisecond},
		{60 * time.Millisecond, 2, 1, 60 * time.Millisecond},
	} {
		synctest.Test(t, func(t *testing.T) {
			g := &guard{vm: goja.New(), limits: Limits{Timeout: c.timeout}}
			g.begin(t.Context(), "a system", c.overruns, c.slack)
			time.Sleep(c.want)
			early := isInterrupted(g)
			time.Sleep(checkInterval)
			if late := isInterrupted(g); early || !late {
				t.Errorf("%+v: it is stopped at its limit: %v, and one check later: %v", c, early, late)
			}
			time.Sleep(checkInterval)
			if overran := g.end(); !overran || isInterrupted(g) {
				t.Errorf("%+v: it has overrun: %v, or the interrupt outlasts the turn", c, overran)
			}
		})
	}
}

func TestQuittingStopsATurnButIsNoOverrun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &guard{vm: goja.New(), limits: Limits{Timeout: time.Hour}}
		ctx, quit := context.WithCancel(t.Context())
		g.begin(ctx, "a system", 0, 1)
		quit()
		time.Sleep(checkInterval)
		if stopped, overran := isInterrupted(g), g.end(); !stopped || overran {
			t.Errorf("it is stopped: %v, and has overrun: %v", stopped, overran)
		}
	})
}

func TestATurnThatIgnoresItsInterruptIsReportedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reports := make(chan error, 1000)
		g := &guard{vm: goja.New(), limits: Limits{Timeout: time.Second, OnUnstoppable: func(err error) { reports <- err }}}
		g.begin(t.Context(), "the system sort", 0, 1)
		defer g.end()
		// A regular expression cannot be interrupted, but ends by itself after this long.
		time.Sleep(maxMatchTime + checkInterval)
		if synctest.Wait(); len(reports) > 0 {
			t.Fatalf("it is reported too early: %v", <-reports)
		}
		time.Sleep(2 * time.Second)
		if synctest.Wait(); len(reports) != 1 || !strings.HasPrefix((<-reports).Error(), "the system sort is running longer") {
			t.Error("it is not reported once, with its name")
		}
	})
}
