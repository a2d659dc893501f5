// Command ratios prints the table of speed targets. Run it from the top of the module:
//
//	go run ./ecs/internal/ratios [flags of go test]
//
// A row is any benchmark whose name starts with BenchmarkRatio and that reports
// the metric "ratio": its cost over that of a baseline measured beside it. The
// metric "at-most" or "at-least" gives its target. The metric "guard" is a limit
// that is no goal: it only shows if the row becomes slower.
package main

import (
	"bytes"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

const prefix = "BenchmarkRatio"

func main() {
	log.SetFlags(0)
	packages, err := packagesWithRows(os.DirFS("."))
	if err != nil || len(packages) == 0 {
		log.Fatalf("found no benchmarks (%v). Run this from the top of the module", err)
	}
	// One package at a time, or they would compete for the cores.
	test := exec.Command("go", slices.Concat([]string{"test", "-p=1", "-run=^$", "-bench=^" + prefix}, packages, os.Args[1:])...)
	test.Stderr = os.Stderr
	log.Printf("measuring %s", strings.Join(packages, " "))
	output, err := test.Output()
	if err != nil {
		log.Fatalf("%s%v", output, err)
	}
	if !writeTable(os.Stdout, string(output)) {
		log.Fatal("a target was missed. Is the machine busy?")
	}
}

func packagesWithRows(module fs.FS) (packages []string, err error) {
	err = fs.WalkDir(module, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, file)
		if folder := "./" + path.Dir(file); bytes.Contains(source, []byte("\nfunc "+prefix)) && !slices.Contains(packages, folder) {
			packages = append(packages, folder)
		}
		return err
	})
	return packages, err
}
