package submission

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

// withWorkspaces notes the course of each file that lies in a learner's folder for one.
func withWorkspaces(files []file) []file {
	for i, f := range files {
		for folder := range strings.SplitSeq(path.Dir(f.name), "/") {
			// A zip's name does not count, since ecs-practice-ann.zip names a learner and not a course.
			if study.IsWorkspaceName(folder) && !isZip(folder) {
				files[i].workspace = folder
			}
		}
	}
	return files
}

// ofThisCourse drops the scripts for exercises of the same name in other courses.
// A course can be handed out under another name. So a script from a course with another name is only dropped if there is one from this course.
func (w Wanted) ofThisCourse(versions []file) ([]file, error) {
	builtIn := study.WorkspaceName("")
	hasMatch := slices.ContainsFunc(versions, func(f file) bool { return f.workspace != "" && f.workspace == w.Workspace })
	ours := slices.DeleteFunc(slices.Clone(versions), func(f file) bool {
		return hasMatch && f.workspace != "" && f.workspace != w.Workspace || w.IsNotBuiltIn && f.workspace == builtIn
	})
	if len(ours) == 0 && len(versions) > 0 {
		return nil, versions[0].blame(fmt.Errorf("this is for the built-in exercise. Ask for the work on your %s", w.Names[0]))
	}
	known := slices.DeleteFunc(slices.Clone(ours), func(f file) bool { return f.workspace == "" })
	if slices.ContainsFunc(known, func(f file) bool { return f.workspace != known[0].workspace }) {
		return nil, fmt.Errorf("these are for different courses: %s. Ask which one counts", someNames(known))
	}
	return ours, nil
}
