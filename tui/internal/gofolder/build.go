// Package gofolder builds and runs the Go program in a folder, and builds it again after a save.
//
// Go cannot load new code into a process, so there are two. The [Parent] builds the program, and
// runs it with its own arguments. In that program, the [Child] builds again while the old code plays
// on. After a good build it leaves a note and exits, and the parent starts the new program.
package gofolder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A Folder holds the source of a Go program.
type Folder struct {
	// Word is the folder as the user has typed it, and Path is absolute.
	Word, Path string
	// Work is the temporary folder for the builds and the note.
	Work string
	// WorkInit is the command that points a module at the checkout of ecs-sandbox.
	WorkInit string
}

// A Build is a program that has been built.
type Build struct {
	Program string
	// Sources sums up how the files looked just before.
	Sources string
}

// build lets go choose the program's name. So the program keeps its runs in the same folder as under `go run .`.
func (f Folder) build(ctx context.Context, sources userfile.Stamps) (Build, error) {
	target, err := os.MkdirTemp(f.Work, "build-")
	if err != nil {
		return Build{}, err
	}
	program, err := f.compile(ctx, target)
	if err != nil {
		os.RemoveAll(target)
		return Build{}, err
	}
	return Build{program, sumUp(sources)}, nil
}

func (f Folder) compile(ctx context.Context, target string) (program string, err error) {
	// The output goes to a file, since the compiler of a cancelled build would hold a pipe open.
	output, err := os.CreateTemp(f.Work, "output-")
	if err != nil {
		return "", err
	}
	defer os.Remove(output.Name())
	defer output.Close()
	cmd := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", target, ".")
	cmd.Dir, cmd.Stdout, cmd.Stderr = f.Path, output, output
	cmd.Env = append(cmd.Environ(), "GOTMPDIR="+target) // A cancelled build leaves its files behind.
	if err := cmd.Run(); err != nil {
		said, _ := os.ReadFile(output.Name()) // Without it, err is shown.
		return "", f.explain(string(said), err)
	}
	built, err := os.ReadDir(target)
	if err != nil || len(built) != 1 {
		return "", errors.Join(fmt.Errorf("go build has made no program of %s. Check your GOFLAGS", f.Word), err)
	}
	program = filepath.Join(target, built[0].Name())
	// Only a program that calls cli.Main holds the variable's name. Any other must not be run with our arguments.
	if code, err := os.ReadFile(program); err != nil || !bytes.Contains(code, []byte(childVariable)) {
		return "", errors.Join(fmt.Errorf("the program in %s is not a sim. Its main has to call cli.Main, of this release of ecs-sandbox or a later one", f.Word), err)
	}
	return program, nil
}

// sourceExtensions are those of Go's own files, and of what a sim is likely to embed.
var sourceExtensions = []string{".go", ".mod", ".work", ".ts", ".js", ".json", ".esscene", ".esprefab"}

func (f Folder) sources() userfile.Stamps {
	return userfile.StampsBelow([]string{f.Path}, sourceExtensions)
}

func sumUp(sources userfile.Stamps) string {
	sum := crc32.NewIEEE()
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		if info := sources[path]; info != nil {
			fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// OwnChecksum tells this build of the running program from others. It is "" if its file cannot be read.
var OwnChecksum = sync.OnceValue(func() string {
	program, _ := os.Executable()
	return checksum(program)
})

func checksum(program string) string {
	code, err := os.ReadFile(program)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x-%08x", len(code), crc32.ChecksumIEEE(code))
}
