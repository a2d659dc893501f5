package study

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A hand-in is a zip with a label, a folder of progress and a folder of scripts.
const (
	// HandInLabel gives the format's version and the course. Its name sorts first, which tells a hand-in from other zips.
	HandInLabel = "hand-in.txt"
	// HandInScripts has a folder for each exercise, as the learner's own folder does.
	HandInScripts = "scripts"
	// HandInSolved and HandInPlaces are the progress in exercises and in lessons.
	HandInSolved = "progress/exercises.txt"
	HandInPlaces = "progress/lessons.txt"

	handInVersion = 1
)

// WorkLabel marks the zip in which a browser gives out a whole home. Learners hand that in too.
const WorkLabel = "ecs-sandbox-work.txt"

var (
	handInKind        = userfile.ZipKind("a hand-in", HandInLabel)
	handInVersionLine = regexp.MustCompile(`(?i)^\s*hand-in\s*:\s*(\d+)`)
	handInFolderLine  = regexp.MustCompile(`(?im)^\s*folder\s*:(.*)$`)
	sourceExtensions  = []string{".ts", ".js", ".mts", ".mjs", ".cjs", ".json", ".esproject", ".esscene", ".esprefab", ".meta"}
)

// IsSource reports whether a file of that name can be part of a sim.
func IsSource(name string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(path.Ext(name)))
}

// CheckHandInLabel reports whether a text is the label of a hand-in. It fails for a version that it cannot read.
func CheckHandInLabel(text []byte) (isLabel bool, err error) {
	match := handInVersionLine.FindSubmatch(text)
	if match == nil {
		return false, nil
	}
	if version, _ := strconv.Atoi(string(match[1])); version > handInVersion { // Too large a number gives the largest.
		return true, fmt.Errorf("this hand-in has version %.20s, and this program reads %d. Update ecs-sandbox", match[1], handInVersion)
	}
	return true, nil
}

// WorkspaceInLabel returns the [WorkspaceName] that the label of a hand-in gives, or "".
func WorkspaceInLabel(text []byte) string {
	if match := handInFolderLine.FindSubmatch(text); match != nil {
		if name := strings.TrimSpace(string(match[1])); IsWorkspaceName(name) {
			return name
		}
	}
	return ""
}

// ErrNothingToHandIn means that the learner has no progress, and has changed no script.
var ErrNothingToHandIn = errors.New("there is nothing to hand in")

// HandIn writes a zip with the learner's progress, and the scripts that they have changed or added.
// It says what the zip holds, such as "2 scripts and your progress".
func (l *Learner) HandIn(file string) (contents string, err error) {
	if !strings.EqualFold(filepath.Ext(file), ".zip") {
		return "", errors.New("a hand-in is a zip. Give it a name such as hand-in.zip")
	}
	files, err := l.changedScripts()
	if err != nil {
		return "", err
	}
	scripts := len(files)
	for name, source := range map[string]string{HandInSolved: filepath.Join(l.Dir, solvedFile), HandInPlaces: l.placesFile} {
		if kept, err := readWithTime(source); err == nil {
			files[name] = kept
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if len(files) == 0 {
		return "", fmt.Errorf("%w: no script in %s has been changed. Solve an exercise first", ErrNothingToHandIn, l.Dir)
	}
	label := fmt.Appendf(nil, "hand-in: %d\nfolder: %s\n", handInVersion, WorkspaceName(l.Name))
	files[HandInLabel] = &fstest.MapFile{Data: label, ModTime: time.Now()}
	data, err := userfile.Zip(files)
	if err != nil {
		return "", err
	}
	contents = english.Count(scripts, "script") + " and your progress"
	if scripts == 0 {
		contents = "your progress only. No script in " + l.Dir + " has been changed"
	}
	return contents, userfile.Write(file, handInKind, data)
}

// changedScripts returns them by their paths in a hand-in.
func (w Workspace) changedScripts() (fstest.MapFS, error) {
	changed, starting := fstest.MapFS{}, w.Handouts()
	for _, e := range w.Exercises() {
		folder := os.DirFS(w.Folder(e))
		// The editor keeps typing that is not saved in a hidden draft beside the script.
		if drafts, _ := fs.Glob(folder, ".*.draft"); len(drafts) > 0 {
			return nil, fmt.Errorf("%s has typing that is not saved. Open that exercise and save, or delete %s", e.Name, filepath.Join(w.Folder(e), drafts[0]))
		}
		for name, entry := range userfile.Walk(folder) {
			if entry.IsDir() || !IsSource(name) {
				continue
			}
			file, err := readWithTime(filepath.Join(w.Folder(e), name))
			if err != nil {
				return nil, err
			}
			name = path.Join(e.home, name)
			if given, isGiven := starting[name]; !isGiven || given != string(file.Data) {
				changed[path.Join(HandInScripts, name)] = file
			}
		}
	}
	return changed, nil
}

func readWithTime(path string) (*fstest.MapFile, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	return &fstest.MapFile{Data: data, ModTime: info.ModTime()}, err
}
