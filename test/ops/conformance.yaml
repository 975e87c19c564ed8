# The scenarios and checks that do not apply to Galley. Any other failure or warning fails the run.
server:
  # These call a tool, prompt or resource of the suite's own sample server by name.
  - tools-call-simple-text
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - tools-call-error
  - tools-call-with-progress
  - json-schema-2020-12
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  - server-stateless:sep-2575-server-no-log-without-loglevel

  # Optional features that Galley does not declare.
  - logging-set-level
  - tools-call-with-logging
  - completion-complete
  - resources-subscribe
  - resources-unsubscribe
  - http-custom-header-server-validation

  # Galley asks the client for nothing: no sampling, elicitation or roots.
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - input-required-result-basic-elicitation
  - input-required-result-basic-sampling
  - input-required-result-basic-list-roots
  - input-required-result-request-state
  - input-required-result-multiple-input-requests
  - input-required-result-multi-round
  - input-required-result-missing-input-response
  - input-required-result-ignore-extra-params
  - input-required-result-non-tool-request
  - input-required-result-result-type
  - input-required-result-tampered-state
  - input-required-result-capability-check

  # Galley keeps no sessions, so that any replica can serve any request. These two warn of that.
  - server-sse-polling
  - server-sse-multiple-streams:server-sse-multiple-streams-session
