package main

import (
	"os/exec"
	"testing"
)

// BenchmarkRatioDownload sets all files of the site, as they are served, beside 10 MB.
func BenchmarkRatioDownload(b *testing.B) {
	for _, tool := range []string{"npm", "xz"} {
		if _, err := exec.LookPath(tool); err != nil {
			b.Skip(err)
		}
	}
	b.Chdir("../../..")
	for b.Loop() {
		files, err := build("", smallest)
		if err != nil {
			b.Fatal(err)
		}
		bytes := 0
		for _, content := range files {
			bytes += len(content)
		}
		b.ReportMetric(float64(bytes)/10e6, "ratio")
		b.ReportMetric(1, "at-most")
	}
}
