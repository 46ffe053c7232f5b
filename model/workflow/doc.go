// Package workflow reads the matrix of a job in a GitHub Actions workflow as a
// model and its own suite.
//
// The matrix's lists are the factors, exclude gives the rules, and include the
// kept rows and their extra keys. The model allows exactly the jobs that GitHub
// would run, so a smaller suite never holds a job that the workflow lacks.
// Nothing here writes a workflow.
package workflow
