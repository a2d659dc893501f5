package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
)

func TestTheMeterNamesWhatItCountsAndGuessesNoTime(t *testing.T) {
	start := time.Now()
	m := meter{moved: start}
	for _, step := range []struct {
		second time.Duration
		status history.Status
		want   string
	}{
		{0, history.Status{}, ""},
		{1, history.Status{System: "setup", Total: 100}, "[                    ]   0%  0 of 100 frames"},
		{9, history.Status{System: "setup", Total: 100}, "[                    ]   0%  0 of 100 frames  setup has been running for 8s"},
		{10, history.Status{Done: 10, Total: 100}, "[##                  ]  10%  10 of 100 frames"},
		{12, history.Status{Done: 50, Total: 100}, "[##########          ]  50%  50 of 100 frames"},
		{13, history.Status{Done: 100, Total: 1000, Count: "700 frames run"}, "[##                  ] 700 frames run"},
	} {
		if got := m.read(step.status, start.Add(step.second*time.Second)); got != step.want {
			t.Errorf("at %d s: %q, want %q", step.second, got, step.want)
		}
	}
}

func TestAClosedPipeIsNoInterruptionHoweverLongTheWorkTakesToEnd(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	p := &program{streams: newStreams(writer, os.Stderr)}
	err = p.interruptibly(t.Context(), func(ctx context.Context) error {
		// Another test's child may hold the pipe open while it starts.
		for p.flush() == nil {
			fmt.Fprintln(p.stdout, "a frame")
		}
		<-ctx.Done()
		time.Sleep(gracePeriod * 3 / 2) // a slow frame
		return ctx.Err()
	})
	if err == nil || !strings.Contains(err.Error(), "cannot write the output") {
		t.Errorf("got %v", err)
	}
}
