package submission

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

// Wanted describes the script of one exercise.
type Wanted struct {
	// Script is the name of its file. It is "" for tests that belong to no exercise.
	Script string
	// Names are what the exercise is called. A file that is named after one of Others is never taken for it.
	Names, Others []string
	// Given holds the files that lie beside any answer, by path.
	Given map[string]string
	// Workspace is the [study.WorkspaceName] of its course, if it has one.
	Workspace string
	// IsNotBuiltIn is set for a teacher's exercise, unless that is a copy of a built-in one.
	IsNotBuiltIn bool
}

// A fit says how likely a file is to be the wanted script. Only the files with the best fit count.
type fit int

const (
	noFit fit = iota
	namedText
	anyScript
	anyProject
	scriptInNamedFolder
	projectInNamedFolder
	namedScript
)

// choose finds the answer among a learner's files. With needsName, its file or its folder has to be named after the exercise.
func (w Wanted) choose(files []file, needsName bool) Answer {
	found, best := w.bestFits(files, needsName)
	versions, err := w.ofThisCourse(found)
	if err != nil {
		return Answer{Problem: err}
	}
	isOtherScript := func(f file) bool { return plainName(f.name) != plainName(versions[0].name) }
	if best != namedScript && slices.ContainsFunc(versions, isOtherScript) {
		return Answer{Problem: unclear(versions)}
	}
	// A zip that cannot be read may hold the latest version.
	for _, f := range files {
		if _, isOthers := w.ownerOf(f.name); f.err != nil && !isOthers {
			versions = append(versions, f)
		}
	}
	if len(versions) == 0 {
		return Answer{Problem: w.notFound(files)}
	}
	script, err := latest(versions)
	if err != nil {
		return Answer{Problem: err}
	}
	answer := Answer{File: script.source, Late: script.late, Program: w.program(script, files)}
	answer.Problem = cmp.Or(script.checkScript(), w.checkImports(script, files))
	if len(found) > 1 || len(versions) > 1 || path.Base(script.name) != w.Script {
		answer.Choice = script.name
	}
	return answer
}

func (w Wanted) bestFits(files []file, needsName bool) (found []file, best fit) {
	imported := allImports(files)
	for _, f := range files {
		isHelper := imported[stem(f.name)] || imported[stem(nameAsImported(f.name))]
		switch fit := w.fitOf(f, needsName); {
		case fit == noFit || fit < best || isHelper && plainName(f.name) != plainName(w.Script):
		case fit > best:
			found, best = []file{f}, fit
		default:
			found = append(found, f)
		}
	}
	return found, best
}

func (w Wanted) fitOf(f file, needsName bool) fit {
	folder, name := path.Split(f.name)
	if f.isInHandIn {
		// The sandbox has written it, so nothing needs to be guessed.
		if own := path.Base(folder); name == own+".ts" && slices.Contains(w.Names, own) {
			return namedScript
		}
		return noFit
	}
	isNamed, _ := w.ownerOf(name)
	isOurs, isOthers := w.ownerOf(f.name)
	_, isGiven := w.Given[plainName(name)+".ts"]
	switch {
	case isNamed && !isScript(name) && hasExtension(name, ".txt"):
		return namedText
	case !isScript(name) || isOthers || !isOurs && needsName || isGiven && plainName(name) != plainName(w.Script):
		return noFit
	case isNamed:
		return namedScript
	case isOurs && isMain(f.name):
		return projectInNamedFolder
	case isOurs:
		return scriptInNamedFolder
	case isMain(f.name):
		return anyProject
	}
	return anyScript
}

// ownerOf goes by the last part of a path that is named after any exercise.
func (w Wanted) ownerOf(name string) (isOurs, isOthers bool) {
	for _, part := range slices.Backward(strings.Split(name, "/")) {
		if ours, others := longestIn(part, w.Names), longestIn(part, w.Others); ours+others > 0 {
			return ours >= others, ours < others
		}
	}
	return false, false
}

func (w Wanted) notFound(files []file) error {
	for _, f := range files {
		if _, isOthers := w.ownerOf(f.name); isDocument(f.name) && !isOthers {
			return f.blame(errDocument)
		}
	}
	script := cmp.Or(w.Script, w.Names[0]+".ts")
	switch {
	case len(files) == 0:
		return fmt.Errorf("there are no files. Ask for %s", script)
	case w.Script == "" && slices.ContainsFunc(files, func(f file) bool { return hasExtension(f.name, ".go") }):
		return errors.New("this is Go code, which is built only when you type its folder as the SIM: `ecs-sandbox test TESTS --sim FOLDER`")
	case slices.ContainsFunc(files, func(f file) bool { return f.isInHandIn || path.Base(f.name) == study.HandInLabel }):
		return fmt.Errorf("the hand-in has no work on %s. Ask for a new one", script)
	}
	return fmt.Errorf("there is no script for %s, only %s. Ask for %s, or give the right file that name", w.Names[0], someNames(files), script)
}

// someNames lists the first few files.
func someNames(files []file) string {
	const most = 3
	names := english.Words(files[:min(len(files), most)], func(f file) string { return f.name })
	if len(files) > most {
		names = append(names, fmt.Sprint(len(files)-most, " more"))
	}
	return english.List(names)
}
