// Package submission serves the sandbox, and can change in any release.
// It finds a learner's answer to an exercise among all that they have sent. It unpacks zips in memory.
//
//   - export.go groups the files of a class by learner.
//   - unpack.go reads one learner's files, and the zips among them.
//   - choose.go finds the versions of a script, courses.go drops those of other courses, and latest.go picks one of them.
//   - program.go puts other files beside it.
//   - unreadable.go says why a file is no script.
package submission

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

// A Submission is all that one learner has sent. Its files have not been read yet.
type Submission struct {
	// Name and ID are as the export has them. Without an export, Name is the path.
	Name, ID string

	files []file
	// path is absolute, and is set only if there is no export.
	path string
	// err is why nothing of it can be read.
	err error
}

// A file is one that a learner has sent, by itself or in a zip.
type file struct {
	userfile.Listed
	// name is its path as the learner has called it, and source as the export has it. A zip counts as a folder: a.zip/freeze.ts.
	name, source string
	// upload is the number that Canvas has given it, or 0.
	upload int
	late   bool
	// zipTimes are those of the zips that it lies in, the outermost first.
	zipTimes   []time.Time
	isInHandIn bool
	// workspace tells the course that it was written for. It is a [study.WorkspaceName], or "" if that is not known.
	workspace string

	// data is empty for a file that no sim can use.
	data []byte
	// err is set for a zip or a hand-in that cannot be read.
	err error
}

// An Answer is what a learner has sent for one exercise.
type Answer struct {
	Program
	// File is the script's path in the export.
	File string
	// Choice tells the teacher which script was taken, if it has another name or there were several versions.
	Choice string
	Late   bool
	// IsMisnamed is set if the teacher has named a file or a folder that is called after another exercise.
	IsMisnamed bool
	// Problem is why there is no program to mark.
	Problem error
}

// ErrIsExport means that one answer holds the work of a class.
var ErrIsExport = errors.New("this is a learning platform's export of a class")

// Open takes a file, a folder or a zip as one learner's work. It fails only with [ErrIsExport].
// Whatever else is wrong becomes the problem of its answers.
func Open(path string) (Submission, error) {
	s := Submission{Name: path}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() && !userfile.IsFile(info.Mode()) {
		s.err = fmt.Errorf("there is no file or folder %s. Check the path", path)
		return s, nil
	}
	if s.path, s.err = filepath.Abs(path); s.err != nil {
		return s, nil
	}
	listing, release, err := list(path)
	defer release()
	switch inner, _ := study.WithoutTopFolder(listing); {
	case isExport(listing) || isExport(inner):
		return s, ErrIsExport
	case info.IsDir():
		s.files, s.err = filesOf(listing), err
	default:
		open := func() (io.ReadCloser, error) { return os.Open(path) }
		s.files = filesOf(userfile.Listing{info.Name(): {Size: uint64(info.Size()), ModTime: info.ModTime(), Open: open}})
	}
	return s, nil
}

// Answers reads the files, and returns an answer for each exercise.
func (s Submission) Answers(exercises []Wanted) []Answer {
	answers := s.findAnswers(exercises)
	for i, answer := range answers {
		_, isOthers := exercises[i].ownerOf(filepath.Base(s.path) + "/" + answer.File)
		answers[i].IsMisnamed = isOthers && s.path != "" && answer.Problem == nil
	}
	return answers
}

func (s Submission) findAnswers(exercises []Wanted) (answers []Answer) {
	isOneFile := s.path != "" && !userfile.IsFolder(s.path) && !isZip(s.path)
	if len(exercises) == 1 && isOneFile {
		return []Answer{s.namedAnswer(exercises[0])}
	}
	if len(exercises) == 1 && s.isProjectFor(exercises[0]) {
		return []Answer{{Program: Program{Entry: s.path}}}
	}
	files, err := s.unpack()
	for _, wanted := range exercises {
		answer := Answer{Problem: err}
		if err == nil {
			answer = wanted.choose(files, len(exercises) > 1)
		}
		if answer.File == "" {
			answer.Late = slices.ContainsFunc(s.files, func(f file) bool { return f.late })
		}
		if s.path != "" && errors.Is(answer.Problem, errUnclear) {
			answer.Problem = fmt.Errorf("%w. If they are from several learners, use --class", answer.Problem)
		}
		answers = append(answers, answer)
	}
	return answers
}

// isProjectFor reports whether a folder can run where it lies, with its packages.
func (s Submission) isProjectFor(w Wanted) bool {
	return s.path != "" && len(w.Given) == 0 && script.IsProject(s.path) && (w.Script == "" || !userfile.Exists(filepath.Join(s.path, w.Script)))
}

// namedAnswer takes the file that the teacher has named, whatever it is called. If the exercise has given
// files, it runs with only those, since the files beside it may be other learners'. If not, it runs where it lies.
func (s Submission) namedAnswer(w Wanted) Answer {
	f := s.files[0]
	answer := Answer{File: f.source, Program: Program{Entry: s.path}}
	runsInPlace := len(w.Given) == 0 && !hasExtension(f.name, ".txt")
	if runsInPlace && !isScript(f.name) && !isDocument(f.name) {
		return answer // It is a scene or the like, and loading says what is wrong with it.
	}
	contents, err := userfile.Listing{f.source: f.Listed}.Read(newRoom())
	if err != nil {
		return Answer{File: f.source, Problem: f.blame(err)}
	}
	f.data = contents[f.source].Data
	if answer.Problem = f.checkScript(); !runsInPlace {
		answer.Program = w.program(f, nil)
	}
	return answer
}

// blame puts the file's name before an error.
func (f file) blame(err error) error { return fmt.Errorf("%s: %w", f.name, err) }
