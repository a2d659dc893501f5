package guide_test

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

func (l *learner) expectNo(texts ...string) {
	l.Helper()
	for _, text := range texts {
		if strings.Contains(l.screen(), text) {
			l.Fatalf("%q is on the screen:\n%s", text, l.screen())
		}
	}
}

func exercise(t *testing.T, name string) *study.Exercise {
	e, err := study.BuiltIn().Exercise(name)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestALostGameGetsItsEnter(t *testing.T) {
	inExercise(t, "meteors-end", func(l *learner, script string) {
		l.save(script, exercise(t, "meteors").Stub, exercise(t, "meteors-end").Answer)
		l.expect("✓ solved")
		l.press(`:spawn_{Rock:{},Transform:{position:{y:-50}}} enter 1s`)
		l.expect("Game over")
		l.press("enter 1s")
		l.expect("score 0", "✓ solved")
		l.expectNo("Game over")
		l.press("N")
		l.expect("The next lesson: ")
	})
}

func TestAGameGetsTheDigitsThatItUsesWhileItIsPlayed(t *testing.T) {
	for _, asks := range []string{"input.isKeyPressed('Digit1')", "input.keysPressed.has('Digit1')"} {
		inExercise(t, "graze", func(l *learner, script string) {
			l.save(script, "import {", `import * as es from 'esengine';
				es.addSystem(es.defineSystem([es.Res(es.Input)], (input) => { if (`+asks+`) console.log('pressed one') }));
				import {`)
			l.press("1 1s")
			l.expect("pressed one")
			l.press("p 1")
			l.expect("This is where the test ended")
		})
	}
}

func TestAHintShowsWhateverIsOpen(t *testing.T) {
	for _, keys := range []string{"1", "Z", "1 Z", "ctrl+g"} {
		inExercise(t, "purse", func(l *learner, _ string) {
			l.press(keys + " H")
			l.expect("Hint 1/3")
		})
	}
}

func TestEscClosesTheGuidesViewsBeforeItLeaves(t *testing.T) {
	inExercise(t, "purse", func(l *learner, script string) {
		purse := exercise(t, "purse")
		l.save(script, purse.Stub, purse.Answer)
		l.press("Y")
		l.expect("The model answer")
		l.press("tab esc")
		l.expect("✓ solved", "╭ World")
		l.expectNo("Yours")
		l.press("H")
		l.expect("Hint 1/3")
		for _, view := range []string{"ctrl+g", "1"} {
			l.press(view + " esc")
			l.expect("✓ solved")
			l.expectNo("that is the goal", "╭ Systems")
		}
		l.press("esc")
		l.expect("Choose")
	})
}

func TestAnExerciseWhoseAnswerIsItsStubHasNoGoal(t *testing.T) {
	handedOut := *exercise(t, "graze")
	solution := handedOut.Answer
	handedOut.Answer = handedOut.Stub
	step := study.Step{Exercise: &handedOut}
	workspace := study.NewWorkspace(&study.Course{Steps: []study.Step{step}}, t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		l := sitAt(t, settings.Default(), "", workspace, step, 0)
		l.expectNo("goal")
		l.press("ctrl+g")
		l.expect("without its model answer")
		l.save(workspace.Path(&handedOut), handedOut.Stub, solution)
		l.press("Y")
		l.expect("✓ solved", "without its model answer")
	})
}

func TestFullWidthKeysActAsTheirKeysButTypeThemselves(t *testing.T) {
	inExercise(t, "graze", func(l *learner, _ string) {
		l.press("２")
		l.expect("frame 10")
		l.press("。 。 ，")
		l.expect("frame 11")
		l.press(`：print_"１。"`)
		l.expect(`print "１。"`)
	})
}
