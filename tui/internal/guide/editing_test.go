package guide_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

func TestAnExerciseIsSolvedInTheEditorWithTheTaskAndTheWorldInView(t *testing.T) {
	inExercise(t, "weigh", func(l *learner, _ string) {
		inView := []string{"╭ World", "on board:", "[2]", "[3]", "Each crate on the boat", "Loop over the rows"}
		l.expect(append(inView, "TODO")...)
		l.press("* enter let_total_=_0; enter for_(const_[e,_cargo]_in_crates)_total_+=_cargo.t tab")
		l.expect("cargo.tons", "tons: 1", "not saved")
		l.press("; down end left left backspace total ctrl+s")
		l.expect("testing…")
		l.expectNo("✓")
		l.press("1s")
		l.expect(append(inView, `^ "in" goes through`, "1 of 4 pass")...)
		l.press("delete delete of ctrl+s 1s")
		l.expect("✓ solved", "to leave the editor", "then N goes on")
		l.press("esc N")
		l.expect("Line by line")
	})
}

func TestAWarningShowsEvenWhenTheTestsPass(t *testing.T) {
	inExercise(t, "weigh", func(l *learner, script string) {
		l.save(script, "report(0);", "let t = 0; for (const [, c] of crates) t += c.tons;\n    report(t);\n    t == 0;")
		l.expect("✓ solved", "== only compares")
	})
}

func TestAClickInTheCodeEditsAndOneElsewhereSaves(t *testing.T) {
	inExercise(t, "weigh", func(l *learner, script string) {
		l.click("0);")
		l.press("9")
		l.click("on board")
		l.press("1s")
		l.expect("on board: 90 tons")
		if code, _ := os.ReadFile(script); !strings.Contains(string(code), "report(90)") {
			l.Errorf("the file holds\n%s", code)
		}
	})
}

func TestAnExerciseRestsWhileItIsReadAndGoesOnWhenItIsPlayed(t *testing.T) {
	inExercise(t, "steer", func(l *learner, _ string) {
		l.press("21s")
		l.expect("paused", "Paused while you read")
		l.press("d 1s")
		l.expect("playing")
		l.press("p p 21s")
		l.expect("playing")
		l.press("R :goto_3 enter d 1s")
		l.expect("paused")
	})
}

func TestTheTestsOfEarlierStepsTakeOneRow(t *testing.T) {
	inExercise(t, "meteors-end", func(l *learner, _ string) {
		l.send(tea.WindowSizeMsg{Width: 140, Height: 50})
		l.press("1s")
		l.expect(" 7  ✗")
		l.expectNo(" 8  ✗")
	})
}

func TestAMonkeyInTheEditorLosesNoTyping(t *testing.T) {
	keys := strings.Fields("* tab tab enter up down left end home backspace ctrl+s ctrl+z ctrl+y ctrl+x ctrl+v ctrl+a ctrl+l ctrl+d shift+up pgdown")
	var path string
	inExercise(t, "fall", func(l *learner, script string) {
		path = script
		dice := rand.New(rand.NewPCG(1, 2))
		l.press("*")
		for range 250 {
			switch roll := dice.IntN(20); {
			case roll < 10:
				l.send(keymap.Stroke{Name: keys[dice.IntN(len(keys))]})
			case roll < 17:
				l.press([]string{"t", "Res(", "{", "}", "time.", "日", "'"}[dice.IntN(7)])
			case roll < 18:
				l.send(keymap.Gesture{Kind: ecs.Scroll, X: dice.IntN(80), Y: dice.IntN(24), WheelY: dice.IntN(3) - 1})
			default:
				l.send(tea.WindowSizeMsg{Width: dice.IntN(150), Height: dice.IntN(45)})
			}
		}
		l.send(tea.WindowSizeMsg{Width: 80, Height: 24}, keymap.Stroke{Name: "esc"}, keymap.Stroke{Name: "ctrl+e"}, terminal.PasteMsg("the last words"))
		l.expect("the last words")
	})
	if code, _ := os.ReadFile(path); !strings.Contains(string(code), "the last words") {
		t.Errorf("after the program has ended, the file holds\n%s", code)
	}
}

func TestWhatALearnerPrintsIsNotHiddenByOtherEntries(t *testing.T) {
	inExercise(t, "train", func(l *learner, script string) {
		l.save(script, "// TODO", "console.log('pairs:', animals.length); //")
		l.expect("pairs: 4")
	})
}

func TestAnErrorInAGivenFileIsMarkedAtTheLearnersCall(t *testing.T) {
	inExercise(t, "train", func(l *learner, script string) {
		l.save(script, "{ onLoad }", "{ addWagon, onLoad }")
		l.save(script, "// TODO", "addWagon('Cow', 2); //")
		l.expect("6✗     addWagon('Cow', 2);", "^ addWagon needs one object")
		l.expectNo("throw")
	})
}
