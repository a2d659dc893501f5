// Package marking serves the sandbox, and can change in any release.
// It runs tests on many answers, each in a process of its own.
//
// Answers are strangers' code. A worker process runs one answer's tests, and sends a line
// for each verdict. If it hangs, runs out of memory or dies, the current test fails, and a
// new worker takes the rest.
package marking

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
)

const (
	// maxMemory is what one worker may take, in bytes.
	maxMemory = 512 << 20
	// An answer gives up its core after slowAfter, so that the quick ones need not wait
	// for it. At most maxSlow answers go on like that, which bounds the memory.
	slowAfter = 2 * time.Second
	maxSlow   = 4
)

// A Marker marks answers.
type Marker struct {
	Papers []*Paper
	// Timeout is how long one test of one answer may take.
	Timeout time.Duration
	// Worker is the command line of a process that calls [Serve], and Environment its variables.
	Worker, Environment []string
	// OnMark is called as each learner is done, from any goroutine.
	OnMark func()
}

// MarkAll returns a mark for each learner, in the order given.
func (m Marker) MarkAll(ctx context.Context, class []submission.Submission) ([]Mark, error) {
	marks, errs, wanted := make([]Mark, len(class)), make([]error, len(class)), Wanted(m.Papers)
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	running := make(chan struct{}, cap(cores)+maxSlow)
	var all sync.WaitGroup
	for i, s := range class {
		running <- struct{}{}
		cores <- struct{}{}
		all.Go(func() {
			freeCore := sync.OnceFunc(func() { <-cores })
			timer := time.AfterFunc(slowAfter, freeCore)
			marks[i], errs[i] = m.mark(ctx, s, wanted)
			timer.Stop()
			freeCore()
			<-running
			m.OnMark()
		})
	}
	all.Wait()
	return marks, cmp.Or(errs...)
}

func (m Marker) mark(ctx context.Context, s submission.Submission, wanted []submission.Wanted) (Mark, error) {
	if err := ctx.Err(); err != nil {
		return Mark{}, err
	}
	var parts []Part
	for i, answer := range s.Answers(wanted) {
		part, err := m.markPart(ctx, m.Papers[i], answer)
		if err != nil {
			return Mark{}, err
		}
		parts = append(parts, part)
	}
	return sum(s, parts), nil
}

func (m Marker) markPart(ctx context.Context, paper *Paper, answer submission.Answer) (Part, error) {
	part := Part{Name: paper.Name, Total: len(paper.Tests), File: answer.File, Late: answer.Late, Choice: answer.Choice, IsMisnamed: answer.IsMisnamed}
	if answer.Problem != nil {
		part.Problem = answer.Problem.Error()
		for _, test := range paper.Tests {
			part.Tests = append(part.Tests, Verdict{Name: test.Name, Message: part.Problem})
		}
	}
	for len(part.Tests) < part.Total {
		verdicts, err := m.runWorker(ctx, paper, answer.Program, len(part.Tests))
		if err != nil {
			return part, err
		}
		part.Tests = append(part.Tests, verdicts...)
	}
	for _, verdict := range part.Tests {
		if verdict.Passed {
			part.Passed++
		}
	}
	return part, nil
}

var errTooSlow = errors.New("too slow")

// runWorker returns the verdicts from a test on, as far as one worker gets. There is at least one.
func (m Marker) runWorker(outer context.Context, paper *Paper, answer submission.Program, first int) ([]Verdict, error) {
	ctx, kill := context.WithCancelCause(outer)
	defer kill(nil)
	order := order{Paper: paper.source, Further: paper.further, Answer: answer, First: first, Timeout: m.Timeout, Token: rand.Text()}
	worker := exec.CommandContext(ctx, m.Worker[0], m.Worker[1:]...)
	worker.Env = append(slices.Clone(m.Environment), fmt.Sprint("GOMEMLIMIT=", maxMemory))
	lastWords := &head{}
	worker.Stderr = lastWords
	input, inputErr := worker.StdinPipe()
	output, outputErr := worker.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, worker.Start()); err != nil {
		return nil, fmt.Errorf("cannot start a process for an answer: %w", err)
	}
	_ = json.NewEncoder(input).Encode(order) // A worker that died before reading it is reported below.

	tests := paper.Tests[first:]
	var verdicts []Verdict
	timer := time.AfterFunc(m.Timeout, func() { kill(errTooSlow) })
	defer timer.Stop()
	for lines := bufio.NewScanner(output); len(verdicts) < len(tests) && lines.Scan(); {
		var verdict Verdict
		if _, data, ours := strings.Cut(lines.Text(), order.Token); ours && json.Unmarshal([]byte(data), &verdict) == nil {
			verdict.Name = tests[len(verdicts)].Name
			verdicts = append(verdicts, verdict)
			timer.Reset(m.Timeout)
		}
	}
	_ = input.Close() // That ends a worker which is still there.
	_ = worker.Wait() // Its exit code is read below.
	// The memory may be what an earlier test has left behind. So a new worker takes this test again, as its first.
	runsAgain := len(verdicts) > 0 && worker.ProcessState.ExitCode() == outOfMemory
	if len(verdicts) < len(tests) && !runsAgain {
		why := m.whyItEnded(context.Cause(ctx), worker.ProcessState, lastWords.firstLine())
		verdicts = append(verdicts, Verdict{Name: tests[len(verdicts)].Name, Message: why})
	}
	return verdicts, outer.Err()
}

func (m Marker) whyItEnded(cause error, state *os.ProcessState, lastWords string) string {
	switch {
	case errors.Is(cause, errTooSlow):
		return fmt.Sprintf("The test took more than %v, and was stopped. Look for a loop that never ends, or a flood of output.", m.Timeout)
	case state.ExitCode() == outOfMemory:
		return fmt.Sprintf("The answer took more than %d MiB of memory, and was stopped.", maxMemory>>20)
	}
	return "The answer ended its process: " + cmp.Or(lastWords, state.String())
}

// A head keeps the beginning of what is written to it, and drops the rest.
type head struct{ kept []byte }

func (h *head) Write(data []byte) (int, error) {
	h.kept = append(h.kept, data[:min(len(data), maxMessage-len(h.kept))]...)
	return len(data), nil
}

func (h *head) firstLine() string {
	line, _, _ := strings.Cut(strings.TrimSpace(string(h.kept)), "\n")
	return line
}
