package marking

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
)

// A Paper is what the teacher marks against: tests, and the exercise that they belong to, if any.
type Paper struct {
	// Name is that of the exercise, or else of the test file.
	Name  string
	Tests []estest.Test
	// Includes names the earlier steps that the teacher has asked for too. Their tests are among its own.
	Includes []string

	exercise *study.Exercise
	// folder is the exercise's, unless it is built in.
	folder string
	// source and further are the arguments of openPaper, so that a worker can open it too.
	source, further string
}

// OpenPapers reads the papers in a list with commas. A course's folder stands for all its exercises.
// further, unless it is "", is a file with more tests for the one paper.
func OpenPapers(list, further string) (papers []*Paper, err error) {
	sources, err := sourcesIn(list)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		paper, err := openPaper(source, "")
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(papers, func(p *Paper) bool { return p.Name == paper.Name }) {
			return nil, fmt.Errorf("%s names %s twice. Name each exercise once", list, paper.Name)
		}
		papers = append(papers, paper)
	}
	switch papers = lastSteps(papers); {
	case further == "":
		return papers, nil
	case len(papers) > 1:
		return nil, fmt.Errorf("%s can add tests to one exercise only. Mark the exercises one at a time", further)
	}
	papers[0].further = further
	return papers, papers[0].addTests(further)
}

// sourcesIn returns what [openPaper] can open. A path that exists is never split.
func sourcesIn(list string) (sources []string, err error) {
	items := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	if userfile.Exists(list) || len(items) == 0 {
		items = []string{list}
	}
	for _, item := range items {
		if !userfile.Exists(item) {
			item = strings.TrimSpace(item)
		}
		if !userfile.IsFolder(item) || study.IsExercise(item) {
			sources = append(sources, item)
			continue
		}
		course, err := study.CourseAt(item)
		if errors.Is(err, study.ErrNoSteps) || err == nil && len(course.Exercises()) == 0 {
			err = fmt.Errorf("%s is a folder that holds no exercise. Name a %s file first, and then the answers", item, estest.Extension)
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, english.Words(course.Exercises(), (*study.Exercise).Folder)...)
	}
	return sources, nil
}

// lastSteps leaves out each exercise that another one continues. The later step runs the earlier
// one's tests on the same script, so they would count twice. It may also have replaced some of them.
func lastSteps(papers []*Paper) (last []*Paper) {
	for _, paper := range papers {
		isContinued := false
		for _, later := range papers {
			if later.continues(paper) {
				later.Includes, isContinued = append(later.Includes, paper.Name), true
			}
		}
		if !isContinued {
			last = append(last, paper)
		}
	}
	return last
}

// continues is false of a test file, which may hold other tests than its exercise.
func (p *Paper) continues(earlier *Paper) bool {
	isExercise := func(p *Paper) bool { return p.exercise != nil && (p.folder == "" || p.folder == p.source) }
	return isExercise(p) && isExercise(earlier) && p.courseName() == earlier.courseName() && slices.Contains(p.exercise.Earlier, earlier.Name)
}

// openPaper reads a test file, an exercise's folder, or the built-in exercise of that name.
func openPaper(source, further string) (*Paper, error) {
	p := &Paper{source: source, further: further}
	info, err := os.Stat(source)
	switch {
	case err != nil && !strings.ContainsAny(source, `./\`):
		p.exercise, err = study.BuiltIn().Exercise(source)
	case err == nil && info.IsDir():
		err = p.openExercise(source)
	default:
		p.Name = strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		if err = p.addTests(source); err == nil && study.IsExercise(filepath.Dir(source)) {
			err = p.openExercise(filepath.Dir(source))
		}
	}
	if err != nil {
		return nil, err
	}
	if p.exercise != nil {
		p.Name = p.exercise.Name
	}
	if p.Tests == nil {
		p.Tests = p.exercise.Tests.Tests
	}
	if further != "" {
		err = p.addTests(further)
	}
	return p, err
}

func (p *Paper) openExercise(folder string) (err error) {
	p.folder = folder
	p.exercise, err = study.OpenExercise(folder)
	return err
}

// addTests lets a test replace an earlier one of the same name, as the steps of an exercise do.
func (p *Paper) addTests(path string) error {
	file, err := estest.Open(path)
	if err != nil {
		return err
	}
	isReplaced := func(old estest.Test) bool {
		return slices.ContainsFunc(file.Tests, func(t estest.Test) bool { return t.Name == old.Name })
	}
	p.Tests = append(slices.DeleteFunc(slices.Clone(p.Tests), isReplaced), file.Tests...)
	return file.CheckRecordings()
}

// Wanted describes the script for each paper.
func Wanted(papers []*Paper) (all []submission.Wanted) {
	for _, p := range papers {
		wanted := submission.Wanted{Names: []string{p.Name}}
		if e := p.exercise; e != nil {
			wanted = submission.Wanted{Script: e.Script(), Names: []string{e.Name, scriptName(e)}, Others: p.otherExercises(), Given: e.Given}
			twin, err := study.BuiltIn().Exercise(e.Name)
			wanted.Workspace, wanted.IsNotBuiltIn = study.WorkspaceName(p.courseName()), err != nil || twin.Stub != e.Stub
		}
		for _, other := range papers {
			wanted.Others = append(wanted.Others, other.Name)
		}
		all = append(all, wanted)
	}
	return all
}

// courseName is that of the folder around the exercise, or "" for a built-in one.
func (p *Paper) courseName() string {
	if p.folder == "" {
		return ""
	}
	folder, _ := filepath.Abs(p.folder) // Without it, no course is preferred.
	return filepath.Base(filepath.Dir(folder))
}

// otherExercises names those that a learner may have sent too: the built-in ones, and those in the paper's course.
func (p *Paper) otherExercises() (names []string) {
	for _, e := range study.BuiltIn().Exercises() {
		names = append(names, scriptName(e))
	}
	if p.folder == "" {
		return names
	}
	course := filepath.Join(p.folder, "..")
	entries, _ := os.ReadDir(course) // An exercise can be marked without its course.
	for _, entry := range entries {
		if study.IsExercise(filepath.Join(course, entry.Name())) {
			_, name := format.SplitNumber(entry.Name())
			names = append(names, name)
		}
	}
	return names
}

func scriptName(e *study.Exercise) string { return strings.TrimSuffix(e.Script(), ".ts") }
