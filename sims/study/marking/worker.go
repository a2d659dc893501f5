package marking

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
)

const (
	// outOfMemory is the exit status of a worker that has passed maxMemory.
	outOfMemory = 77
	// maxMessage bounds what an answer can put in the report, in bytes for each test.
	maxMessage = 2000
)

// An order tells a worker what to do.
type order struct {
	Paper, Further string
	Answer         submission.Program
	// First is the index of the first test to run.
	First   int
	Timeout time.Duration
	// Token begins each line that is a verdict. No answer can know it, so nothing that one prints passes for one.
	Token string
}

// Serve is the whole life of a worker. It ends the process if memory runs out or the marker has gone.
func Serve(ctx context.Context, launcher launch.Launcher, input io.Reader, output io.Writer) error {
	var o order
	if err := json.NewDecoder(input).Decode(&o); err != nil {
		return fmt.Errorf("reading the order: %w", err)
	}
	go guardMemory()
	go func() {
		_, _ = io.Copy(io.Discard, input)
		os.Exit(1)
	}()
	paper, err := openPaper(o.Paper, o.Further)
	if err != nil {
		return err
	}
	// A system is stopped before its test is, since that names the line.
	launcher.Script.Timeout = o.Timeout / 4
	sim := o.Answer.Entry
	var loadErr error
	if o.Answer.Files != nil {
		sim = paper.Name
		launcher, loadErr = launcher.WithScript(sim, o.Answer.Files, o.Answer.Entry)
	}
	for _, test := range paper.Tests[min(o.First, len(paper.Tests)):] {
		var verdict Verdict
		if loadErr != nil {
			verdict.Message = estest.LoadFailure(loadErr).Summary
		} else {
			result, err := estest.Run(ctx, launcher, sim, test)
			if err != nil {
				return err
			}
			if !result.Passed() {
				result.Failure.Log = nil // The table shows a message's first line, which must be the reason.
			}
			verdict = Verdict{Passed: result.Passed(), Message: result.Message()}
		}
		if len(verdict.Message) > maxMessage {
			verdict.Message = strings.ToValidUTF8(verdict.Message[:maxMessage], "") + "…"
		}
		line, _ := json.Marshal(verdict) // Strings and a bool always encode.
		if _, err := fmt.Fprintf(output, "%s%s\n", o.Token, line); err != nil {
			return err
		}
	}
	return nil
}

// guardMemory stops what a script's own limits cannot: one operation that takes memory without end.
func guardMemory() {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(10 * time.Millisecond) {
		metrics.Read(samples)
		// The collector aims at maxMemory, and may overshoot for a moment.
		if samples[0].Value.Uint64()-samples[1].Value.Uint64() > maxMemory*5/4 {
			os.Exit(outOfMemory)
		}
	}
}
