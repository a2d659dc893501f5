package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
)

// openAnswer opens the sandbox at a learner's first failed test, or at the start if none fails.
func (p *program) openAnswer(ctx context.Context, papers []*marking.Paper, class []submission.Submission, name string) error {
	learner, err := submission.Find(class, name)
	if err != nil {
		return blame("--open", err)
	}
	// The sandbox shows and reloads files on disk, so it gets a copy there.
	folder, err := os.MkdirTemp("", "ecs-sandbox-answer-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	var options tui.Options
	err = p.interruptibly(ctx, func(ctx context.Context) (err error) {
		options, err = p.firstFailure(ctx, papers, learner.Answers(marking.Wanted(papers)), folder)
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", english.Safe(learner.Name), err)
	}
	return p.openSandbox(ctx, options, "mark --json")
}

// firstFailure returns the options that open the sandbox at the first failed test.
// It skips an answer that cannot be marked, and returns its problem only if there is no other answer.
func (p *program) firstFailure(ctx context.Context, papers []*marking.Paper, answers []submission.Answer, folder string) (tui.Options, error) {
	launcher, err := p.launcher()
	if err != nil {
		return tui.Options{}, err
	}
	var passing string
	var problem error
	for i, answer := range answers {
		if answer.Problem != nil {
			problem = cmp.Or(problem, answer.Problem)
			continue
		}
		sim, err := answer.OnDisk(filepath.Join(folder, strconv.Itoa(i+1)))
		if err != nil {
			return tui.Options{}, err
		}
		for _, test := range papers[i].Tests {
			result, err := estest.Run(ctx, launcher, sim, test)
			if err != nil {
				return tui.Options{}, err
			}
			if !result.Passed() {
				options := optionsAt(result)
				options.Notice = english.SafeLines(fmt.Sprintf("✗ %s\n%s", test.Name, result.Message()))
				options.Edit = result.Failure.Kind == estest.DoesNotLoad
				return options, nil
			}
		}
		passing = cmp.Or(passing, sim)
	}
	if passing == "" {
		return tui.Options{}, problem
	}
	return tui.Options{Spec: launch.Spec{Sim: passing}, Paused: true, Notice: "No test fails, so the answer opens at its start."}, nil
}
