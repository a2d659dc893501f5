package guide_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

// inLesson runs a test with a learner whose progress file holds some lines.
func inLesson(t *testing.T, lesson *lessons.Lesson, lines string, test func(l *learner)) (kept string) {
	kept = filepath.Join(t.TempDir(), "progress.txt")
	if err := os.WriteFile(kept, []byte(lines), 0o644); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) { test(sit(t, settings.Default(), kept, lesson)) })
	return kept
}

func builtIn(name string) *lessons.Lesson {
	for _, lesson := range lessons.BuiltIn() {
		if lesson.Name == name {
			return lesson
		}
	}
	panic("there is no lesson " + name)
}

// teachers opens a copy of the sample lesson, with more text at its end.
func teachers(t *testing.T, more string) *lessons.Lesson {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../../testdata/lessons")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "v1.lesson")
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(data, more...), 0o644); err != nil {
		t.Fatal(err)
	}
	lesson, err := lessons.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func TestTheMenuLeadsToWhereTheLearnerLeftOff(t *testing.T) {
	inLesson(t, nil, "\"entities\" page 1 done\n\"systems\" page 6", func(l *learner) {
		l.expect("entities ✓", "· spawn", "Lessons · 1/", "▶ Go on")
		l.press("enter")
		l.expect("What to keep", "6/6", "next exercise: Weigh the cargo")
		l.press("enter")
		l.expect("Weigh the cargo", "exercise 5/")
		l.press("esc")
		l.expect("systems ✓", "Weigh the cargo", "back to weigh")
	})
}

func TestPagesThatWerePassedCanBeReadAgainAndSkipped(t *testing.T) {
	kept := inLesson(t, builtIn("systems"), `"systems" page 3`, func(l *learner) {
		l.press("BBB")
		l.expect("1/6", "first page")
		l.press("NNN")
		l.expect("3/6", "Not yet")
	})
	if places, _ := progress.Load(kept); places["systems"].Page != 2 {
		t.Errorf("going back has left %v", places)
	}
}

func TestNoEditLeavesTheLearnerStuck(t *testing.T) {
	inLesson(t, builtIn("systems"), `"systems" page 5`, func(l *learner) {
		l.press(":despawn_Blue enter :remove_Red_Helium enter U U U")
		l.expect("no edit of yours")
		l.expect("Free the blue one")
		l.press("p 0.2s :despawn_Blue enter :enable_rain enter F -- R tab down x p 1.5s")
		l.expect("✓ Play until Blue")
		l.press("q") // without a question about unrecorded edits
		<-l.ended
	})
	inLesson(t, builtIn("entities"), `"entities" page 4`, func(l *learner) {
		l.press(":despawn_Pearl enter")
		l.expect("cannot be reached", "undoes an edit")
		if l.press("U"); strings.Contains(l.screen(), "cannot be reached") {
			l.Errorf("after undoing:\n%s", l.screen())
		}
	})
}

func TestTheTextNamesTheLearnersOwnKeys(t *testing.T) {
	chosen := settings.Default()
	var err error
	if chosen.Keys, err = chosen.Keys.Rebind(map[string][]string{"play": {"f5"}, "hint": {"h"}, "restart": {"r"}}); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		l := sit(t, chosen, "", builtIn("entities"))
		l.press("h N")
		l.expect("Press  f5  to play", "Hint:  f5  plays", "r starts the page again")
	})
}

func TestADamagedProgressFileIsReportedAndStillServes(t *testing.T) {
	inLesson(t, builtIn("order"), "\x00\x00\n\"order\" page 2", func(l *learner) { l.expect("2/5", "Progress: line 1 ") })
}

func TestTheSourceDrawerGivesWayToNews(t *testing.T) {
	inLesson(t, builtIn("systems"), `"systems" page 4`, func(l *learner) {
		l.expect("this goal takes time: p plays")
		l.press("tab down s")
		l.expect("const rain = defineSystem([Query(Mut(Transform), Helium)], (balloons)")
		l.press("d p 2s")
		l.expect("✓ Play until Red")
	})
}

func TestATeachersLessonByMouse(t *testing.T) {
	lesson := teachers(t, "# Long\n"+strings.Repeat("Words.\n\n", 20)+"The \x1b[2J end.")
	inLesson(t, lesson, "", func(l *learner) {
		l.expect("addSystem(defineSystem([Query(Mut(Transform), Fuel)]", "}, { name: 'climb' }));")
		l.click("Yes")
		l.expect("✗  Yes. Look at the query again")
		l.click("enter  try again")
		l.click("No")
		l.click("N  go on")
		l.press("tab i Fuel enter p 1s N")
		l.expect("more: ")
		l.press("tab end")
		l.expect(`The \x1b[2J end.`)
		l.press("N")
		l.expect("Lessons")
	})
}

func TestAScriptThatHasGoneCanBeBroughtBack(t *testing.T) {
	lesson := teachers(t, "")
	script := filepath.Join(filepath.Dir(lesson.Path), "rocket.ts")
	inLesson(t, lesson, "", func(l *learner) {
		if err := os.Rename(script, script+".old"); err != nil {
			l.Fatal(err)
		}
		l.press("2 N")
		// Where the lines break depends on the length of the folder's name.
		if words := strings.Fields(strings.ReplaceAll(l.guide(), "│", " ")); !strings.Contains(strings.Join(words, " "), "there is no file") {
			l.Fatalf("the guide does not say that the file is gone:\n%s", l.screen())
		}
		if err := os.Rename(script+".old", script); err != nil {
			l.Fatal(err)
		}
		l.press("R")
		l.expect("Give the rocket")
	})
}

func TestALongLineOfCodeCanBeReadToItsEnd(t *testing.T) {
	lesson := teachers(t, "# Wide\n```\nconst sum = "+strings.Repeat("1 + ", 25)+"last;\n```\n")
	inLesson(t, lesson, fmt.Sprintf("%q page 3", lesson.Path), func(l *learner) {
		l.expect("const sum", "last;")
		l.expectFit()
	})
}

func TestEverySizeSurvives(t *testing.T) {
	inLesson(t, builtIn("delta"), "", func(l *learner) {
		l.press("1")
		for _, width := range []int{0, 1, 3, 5, 30, 200} {
			for _, height := range []int{0, 1, 3, 6, 12, 60} {
				l.send(tea.WindowSizeMsg{Width: width, Height: height})
			}
		}
		l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
		l.expect("time.delta is the length", "The hare gains 2")
		l.expectFit()
	})
}

func TestAnEventWithoutDataShowsNone(t *testing.T) {
	inLesson(t, builtIn("events"), `"events" page 2`, func(l *learner) {
		l.press("..")
		if l.expect("read Spark ← strike"); strings.Contains(l.screen(), "null") {
			l.Error(l.screen())
		}
	})
}

func TestARecordingMadeInALessonReplays(t *testing.T) {
	for _, lesson := range append(lessons.BuiltIn()[:4:4], builtIn("delta"), teachers(t, "")) {
		file := filepath.Join(t.TempDir(), "question.esrec")
		inLesson(t, lesson, "", func(l *learner) {
			l.press("... :spawn enter .. :record_")
			l.send(terminal.PasteMsg(file))
			l.press("enter")
		})
		// The user's own cap must not reach the replay, as it did not reach the lesson.
		replay, err := launch.Launcher{MaxFixedSteps: 1}.Load(launch.Spec{Recording: file})
		if err == nil {
			err = replay.Recording.Verify(t.Context(), replay.Build, nil)
		}
		if err != nil || len(replay.Recording.Frames) < 5 {
			t.Errorf("%s: %v", lesson.Name, err)
		}
	}
}

func TestRunningThroughTheDigitsPassesNoQuestionAndTheFirstTryIsKept(t *testing.T) {
	kept := inLesson(t, builtIn("resources"), "", func(l *learner) {
		l.press("2 3 1 N")
		l.expect("1/", "Not yet", "try again")
		l.press("enter 1 N")
		l.expect("Start the wind")
		l.press("B 1")
	})
	if places, _ := progress.Load(kept); places["resources"].FirstTries[0] != progress.Wrong {
		t.Errorf("the first tries are %v", places["resources"].FirstTries)
	}
}

func TestAPresentedLessonHasAllItsPagesOpenAndKeepsNoProgress(t *testing.T) {
	kept := filepath.Join(t.TempDir(), "progress.txt")
	synctest.Test(t, func(t *testing.T) {
		workspace := study.NewWorkspace(study.BuiltIn(), t.TempDir())
		l := sitAt(t, settings.Default(), kept, workspace, study.Step{Lesson: builtIn("order")}, 3)
		l.expect("Put them in order", "3/5")
		l.press("N 3 N")
		l.expect("5/5")
		l.press("N 1s")
		umbrella, _ := workspace.Exercise("umbrella")
		l.save(workspace.Path(umbrella), umbrella.Stub, umbrella.Answer)
		l.expect("✓ solved")
		l.press("N N N N")
		l.expect(builtIn("delta").Pages[2].Heading)
		l.press("esc esc esc home enter 1s N N")
		l.expect("3/")
		if _, err := os.Stat(filepath.Join(workspace.Dir, "progress.txt")); err == nil {
			t.Error("the exercise was marked as solved")
		}
	})
	if _, err := os.Stat(kept); err == nil {
		t.Error("progress was kept")
	}
}

// save replaces a piece of a file, as an editor would, and waits for that to be noticed.
func (l *learner) save(path, old, with string) {
	l.Helper()
	data, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(data), old) {
		l.Fatalf("%s lacks %q (%v)", path, old, err)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(data), old, with, 1)), 0o644); err != nil {
		l.Fatal(err)
	}
	l.wait(time.Second)
}

func TestALessonFromAFileFollowsSavesAndCanAskForCode(t *testing.T) {
	lesson := teachers(t, "# Write\nDefine a Hull.\ngoal: One has it\n when: count(\"Hull\") == 1\n")
	script := filepath.Join(filepath.Dir(lesson.Path), "rocket.ts")
	inLesson(t, lesson, fmt.Sprintf("%q page 3", lesson.Path), func(l *learner) {
		l.expect("There is no component Hull yet")
		l.save(script, "commands.spawn('Rocket')", "commands.spawn('Rocket'")
		l.expect("Define a Hull.", "✗ rocket.ts:")
		l.save(script, "commands.spawn('Rocket'", "commands.spawn('Rocket').insert(Hull)")
		l.save(script, "const Fuel", "const Hull = defineTag('Hull'), Fuel")
		l.expect("✓ One has it")
		l.save(lesson.Path, "Define a Hull.", "Any words.")
		l.expect("Any words.")
	})
}
