CREATE TABLE `annotations` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` integer NOT NULL,
	`solution_id` integer NOT NULL,
	`import_id` integer,
	`assignment_id` integer,
	`user_id` integer,
	`labeler` text NOT NULL,
	`kind` text NOT NULL,
	`round` integer NOT NULL,
	`generation` integer,
	`standing` text NOT NULL,
	`tie_break` integer NOT NULL,
	`unchecked` integer NOT NULL,
	`suggested_by` text,
	`hash` blob,
	`created_at` integer NOT NULL,
	`verdict_shown_at` integer,
	`too_fast` integer NOT NULL,
	`revision` integer NOT NULL,
	`finish_reason` text NOT NULL,
	`first_error` integer,
	`active_ms` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`assignment_id`) REFERENCES `assignments`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `annotations_assignment` ON `annotations` (`assignment_id`) WHERE assignment_id is not null;--> statement-breakpoint
CREATE INDEX `annotations_solution` ON `annotations` (`solution_id`);--> statement-breakpoint
CREATE INDEX `annotations_project` ON `annotations` (`project_id`);--> statement-breakpoint
CREATE INDEX `annotations_progress` ON `annotations` (`project_id`,`kind`,`finish_reason`,`import_id`);--> statement-breakpoint
CREATE INDEX `annotations_user` ON `annotations` (`user_id`,`project_id`,`created_at`,`kind`,`revision`,`active_ms`,`finish_reason`,`standing`) WHERE user_id is not null;--> statement-breakpoint
CREATE INDEX `annotations_held` ON `annotations` (`project_id`,`user_id`) WHERE standing = 'held';--> statement-breakpoint
CREATE INDEX `annotations_import` ON `annotations` (`import_id`) WHERE import_id is not null;--> statement-breakpoint
CREATE TABLE `assignments` (
	`id` integer PRIMARY KEY NOT NULL,
	`public_id` text NOT NULL,
	`project_id` integer NOT NULL,
	`solution_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`kind` text NOT NULL,
	`round` integer NOT NULL,
	`state` text NOT NULL,
	`tie_break` integer NOT NULL,
	`unchecked` integer NOT NULL,
	`suggested_by` text,
	`claimed_at` integer NOT NULL,
	`renewed_at` integer NOT NULL,
	`draft` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `assignments_publicId_unique` ON `assignments` (`public_id`);--> statement-breakpoint
CREATE UNIQUE INDEX `assignments_once` ON `assignments` (`solution_id`,`user_id`,`kind`,`round`);--> statement-breakpoint
CREATE INDEX `assignments_held` ON `assignments` (`user_id`,`project_id`) WHERE state = 'open';--> statement-breakpoint
CREATE INDEX `assignments_expiry` ON `assignments` (`project_id`,`renewed_at`) WHERE state = 'open';--> statement-breakpoint
CREATE TABLE `revisions` (
	`annotation_id` integer NOT NULL,
	`number` integer NOT NULL,
	`submission_id` text,
	`timestamp` text NOT NULL,
	`active_ms` integer,
	`guidelines_version` integer,
	`labels` text NOT NULL,
	`source` text,
	PRIMARY KEY(`annotation_id`, `number`),
	FOREIGN KEY (`annotation_id`) REFERENCES `annotations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `candidates` (
	`assignment_id` integer NOT NULL,
	`prefix` blob NOT NULL,
	`requests` integer NOT NULL,
	`texts` text,
	PRIMARY KEY(`assignment_id`, `prefix`),
	FOREIGN KEY (`assignment_id`) REFERENCES `assignments`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `export_files` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`name` text,
	`file_name` text NOT NULL,
	`media_type` text NOT NULL,
	`bytes` integer NOT NULL,
	`sha256` text NOT NULL,
	`description` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `export_files_project` ON `export_files` (`project_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` integer,
	`kind` text NOT NULL,
	`actor` text NOT NULL,
	`input` text NOT NULL,
	`state` text NOT NULL,
	`progress` real NOT NULL,
	`activity` text NOT NULL,
	`cancel_asked` integer NOT NULL,
	`result` text,
	`error` text,
	`created_at` integer NOT NULL,
	`finished_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `jobs_project` ON `jobs` (`project_id`,`kind`,`created_at`);--> statement-breakpoint
CREATE INDEX `jobs_state` ON `jobs` (`state`);--> statement-breakpoint
CREATE TABLE `reports` (
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`stamp` text NOT NULL,
	`computed_at` integer NOT NULL,
	`took_ms` integer NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `credentials` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`user_id` integer NOT NULL,
	`kind` text NOT NULL,
	`secret_hash` text NOT NULL,
	`label` text NOT NULL,
	`created_at` integer NOT NULL,
	`used_at` integer,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `credentials_secretHash_unique` ON `credentials` (`secret_hash`);--> statement-breakpoint
CREATE INDEX `credentials_user` ON `credentials` (`user_id`);--> statement-breakpoint
CREATE TABLE `failed_sign_ins` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`address` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `failed_sign_ins_name` ON `failed_sign_ins` (`name`);--> statement-breakpoint
CREATE INDEX `failed_sign_ins_address` ON `failed_sign_ins` (`address`);--> statement-breakpoint
CREATE TABLE `instance` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `links` (
	`secret_hash` text PRIMARY KEY NOT NULL,
	`user_id` integer,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`labeler` text NOT NULL,
	`is_admin` integer NOT NULL,
	`password_hash` text,
	`created_at` integer NOT NULL,
	`disabled_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_labeler_unique` ON `users` (`labeler`);--> statement-breakpoint
CREATE UNIQUE INDEX `users_name` ON `users` ("name" collate nocase);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer,
	`actor` text NOT NULL,
	`topic` text NOT NULL,
	`summary` text NOT NULL,
	`detail` text,
	`at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `audit_log_project` ON `audit_log` (`project_id`);--> statement-breakpoint
CREATE TABLE `guidelines` (
	`project_id` integer NOT NULL,
	`version` integer NOT NULL,
	`text` text NOT NULL,
	`author_id` integer,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`project_id`, `version`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`author_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `members` (
	`project_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`role` text NOT NULL,
	`joined_at` integer NOT NULL,
	`removed_at` integer,
	`cursors` text NOT NULL,
	`guidelines_seen` integer,
	`screening` text,
	`cusum` real DEFAULT 0 NOT NULL,
	`test_starts_after` integer DEFAULT 0 NOT NULL,
	`has_gold_left` integer,
	`paused_at` integer,
	`pause` text,
	PRIMARY KEY(`project_id`, `user_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `members_user` ON `members` (`user_id`);--> statement-breakpoint
CREATE TABLE `projects` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`protocol` text NOT NULL,
	`settings` text NOT NULL,
	`guidelines_version` integer DEFAULT 1 NOT NULL,
	`queue_position` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	`archived_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `projects_name` ON `projects` ("name" collate nocase);--> statement-breakpoint
CREATE TABLE `comparisons` (
	`solution_id` integer NOT NULL,
	`project_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`annotation_id` integer NOT NULL,
	`peer` text NOT NULL,
	`agreed` integer NOT NULL,
	PRIMARY KEY(`solution_id`, `user_id`, `peer`),
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `comparisons_member` ON `comparisons` (`project_id`,`user_id`,`annotation_id`);--> statement-breakpoint
CREATE TABLE `contests` (
	`annotation_id` integer PRIMARY KEY NOT NULL,
	`solution_id` integer NOT NULL,
	`note` text NOT NULL,
	`created_at` integer NOT NULL,
	`answered_at` integer,
	FOREIGN KEY (`annotation_id`) REFERENCES `annotations`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `contests_solution` ON `contests` (`solution_id`);--> statement-breakpoint
CREATE TABLE `exams` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`questions` text NOT NULL,
	`pass_mark` real NOT NULL,
	`started_at` integer NOT NULL,
	`finished_at` integer,
	`replaced_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `exams_member` ON `exams` (`project_id`,`user_id`);--> statement-breakpoint
CREATE TABLE `gold_answers` (
	`annotation_id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`solution_id` integer NOT NULL,
	`use` text NOT NULL,
	`exam_id` integer,
	`first_error` integer,
	`negative_steps` text NOT NULL,
	`agreed` integer NOT NULL,
	`released` integer NOT NULL,
	FOREIGN KEY (`annotation_id`) REFERENCES `annotations`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`exam_id`) REFERENCES `exams`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `gold_answers_member` ON `gold_answers` (`project_id`,`user_id`,`use`);--> statement-breakpoint
CREATE INDEX `gold_answers_unreleased` ON `gold_answers` (`project_id`,`user_id`,`use`) WHERE released = 0;--> statement-breakpoint
CREATE INDEX `gold_answers_gold` ON `gold_answers` (`solution_id`);--> statement-breakpoint
CREATE INDEX `gold_answers_exam` ON `gold_answers` (`exam_id`) WHERE exam_id is not null;--> statement-breakpoint
CREATE TABLE `golds` (
	`solution_id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`use` text NOT NULL,
	`state` text NOT NULL,
	`verdict` text NOT NULL,
	`on_probation` integer NOT NULL,
	`guidelines_version` integer NOT NULL,
	`checked_after` integer NOT NULL,
	`draw` real NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `golds_bank` ON `golds` (`project_id`,`use`,`state`,`draw`);--> statement-breakpoint
CREATE TABLE `overrules` (
	`annotation_id` integer PRIMARY KEY NOT NULL,
	`solution_id` integer NOT NULL,
	`project_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	FOREIGN KEY (`annotation_id`) REFERENCES `annotations`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `overrules_member` ON `overrules` (`project_id`,`user_id`);--> statement-breakpoint
CREATE INDEX `overrules_solution` ON `overrules` (`solution_id`);--> statement-breakpoint
CREATE TABLE `spot_checks` (
	`annotation_id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`agreed` integer NOT NULL,
	FOREIGN KEY (`annotation_id`) REFERENCES `annotations`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `spot_checks_project` ON `spot_checks` (`project_id`,`agreed`);--> statement-breakpoint
CREATE TABLE `models` (
	`name` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`model` text NOT NULL,
	`key_env` text
);
--> statement-breakpoint
CREATE TABLE `necessities` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`solution_id` integer NOT NULL,
	`model` text NOT NULL,
	`probe` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `necessities_solution` ON `necessities` (`solution_id`,`model`);--> statement-breakpoint
CREATE INDEX `necessities_project` ON `necessities` (`project_id`);--> statement-breakpoint
CREATE TABLE `prompts` (
	`project_id` integer NOT NULL,
	`name` text NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `replies` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`hash` blob NOT NULL,
	`text` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `replies_identity` ON `replies` (`project_id`,`hash`);--> statement-breakpoint
CREATE TABLE `runs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` integer NOT NULL,
	`job_id` text,
	`actor` text NOT NULL,
	`options` text NOT NULL,
	`prompt` text NOT NULL,
	`state` text NOT NULL,
	`tally` text NOT NULL,
	`error` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `runs_project` ON `runs` (`project_id`);--> statement-breakpoint
CREATE TABLE `triage_picks` (
	`triage_id` integer NOT NULL,
	`solution_id` integer NOT NULL,
	`risky` integer NOT NULL,
	PRIMARY KEY(`triage_id`, `solution_id`),
	FOREIGN KEY (`triage_id`) REFERENCES `triages`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `triage_picks_solution` ON `triage_picks` (`solution_id`);--> statement-breakpoint
CREATE TABLE `triages` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` integer NOT NULL,
	`scorer_id` integer NOT NULL,
	`threshold` real NOT NULL,
	`passed` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`scorer_id`) REFERENCES `scorers`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `triages_scorer` ON `triages` (`scorer_id`);--> statement-breakpoint
CREATE TABLE `generation_solutions` (
	`generation_id` integer NOT NULL,
	`solution_id` integer NOT NULL,
	`passed` integer,
	PRIMARY KEY(`generation_id`, `solution_id`),
	FOREIGN KEY (`generation_id`) REFERENCES `generations`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `generation_solutions_solution` ON `generation_solutions` (`solution_id`);--> statement-breakpoint
CREATE TABLE `generations` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`number` integer NOT NULL,
	`method` text NOT NULL,
	`scorer` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `generations_number` ON `generations` (`project_id`,`number`);--> statement-breakpoint
CREATE TABLE `held_out_problems` (
	`problem_id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	FOREIGN KEY (`problem_id`) REFERENCES `problems`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `held_out_problems_project` ON `held_out_problems` (`project_id`);--> statement-breakpoint
CREATE TABLE `scorers` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` integer NOT NULL,
	`import_id` integer,
	`name` text NOT NULL,
	`kind` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `scorers_name` ON `scorers` (`project_id`,`name`);--> statement-breakpoint
CREATE TABLE `scores` (
	`id` integer PRIMARY KEY NOT NULL,
	`scorer_id` integer NOT NULL,
	`sample_id` integer NOT NULL,
	`import_id` integer,
	`prm_score` real,
	`orm_score` real,
	`predicted_first_error` integer,
	`step_scores` text,
	`rating_probs` blob,
	`rationales` text,
	FOREIGN KEY (`scorer_id`) REFERENCES `scorers`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`sample_id`) REFERENCES `samples`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `scores_sample` ON `scores` (`sample_id`,`scorer_id`);--> statement-breakpoint
CREATE INDEX `scores_scorer` ON `scores` (`scorer_id`);--> statement-breakpoint
CREATE INDEX `scores_import` ON `scores` (`import_id`);--> statement-breakpoint
CREATE TABLE `selections` (
	`solution_id` integer PRIMARY KEY NOT NULL,
	`score` real,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `imports` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`project_id` integer NOT NULL,
	`job_id` text,
	`file_name` text NOT NULL,
	`file_hash` text NOT NULL,
	`hidden` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `imports_hidden` ON `imports` (`hidden`,`project_id`);--> statement-breakpoint
CREATE TABLE `pending_changes` (
	`id` integer PRIMARY KEY NOT NULL,
	`solution_id` integer NOT NULL,
	`import_id` integer,
	`change` text NOT NULL,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `pending_changes_solution` ON `pending_changes` (`solution_id`);--> statement-breakpoint
CREATE INDEX `pending_changes_import` ON `pending_changes` (`import_id`);--> statement-breakpoint
CREATE TABLE `problems` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`import_id` integer,
	`hash` blob NOT NULL,
	`expected_answer` text,
	`text` text NOT NULL,
	`reference_solution` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `problems_identity` ON `problems` (`project_id`,`hash`);--> statement-breakpoint
CREATE INDEX `problems_import` ON `problems` (`import_id`);--> statement-breakpoint
CREATE TABLE `samples` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`import_id` integer,
	`problem_id` integer NOT NULL,
	`solution_id` integer,
	`key` text NOT NULL,
	`answer` text,
	`is_correct` integer,
	`verifier_score` real,
	`expected_answer` text,
	`metadata` text NOT NULL,
	`extra` text,
	`gold` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`problem_id`) REFERENCES `problems`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `samples_identity` ON `samples` (`project_id`,`key`);--> statement-breakpoint
CREATE INDEX `samples_solution` ON `samples` (`solution_id`);--> statement-breakpoint
CREATE INDEX `samples_problem` ON `samples` (`problem_id`);--> statement-breakpoint
CREATE INDEX `samples_import` ON `samples` (`import_id`);--> statement-breakpoint
CREATE TABLE `solution_steps` (
	`solution_id` integer PRIMARY KEY NOT NULL,
	`steps` text NOT NULL,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `solutions` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`import_id` integer,
	`problem_id` integer NOT NULL,
	`hash` blob NOT NULL,
	`step_count` integer NOT NULL,
	`is_correct` integer,
	`draw` real NOT NULL,
	`placement` text NOT NULL,
	`generation` integer,
	`round` integer NOT NULL,
	`prioritised` integer NOT NULL,
	`state` text NOT NULL,
	`first_error` integer,
	`disagreed` integer NOT NULL,
	`review_reason` text,
	`lane` integer,
	`position` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`problem_id`) REFERENCES `problems`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `solutions_identity` ON `solutions` (`project_id`,`hash`);--> statement-breakpoint
CREATE INDEX `solutions_queue` ON `solutions` (`project_id`,`lane`,`position`) WHERE lane is not null;--> statement-breakpoint
CREATE INDEX `solutions_state` ON `solutions` (`project_id`,`state`,`import_id`);--> statement-breakpoint
CREATE INDEX `solutions_review` ON `solutions` (`project_id`,`review_reason`) WHERE review_reason is not null;--> statement-breakpoint
CREATE INDEX `solutions_project` ON `solutions` (`project_id`);--> statement-breakpoint
CREATE INDEX `solutions_problem` ON `solutions` (`problem_id`);--> statement-breakpoint
CREATE INDEX `solutions_import` ON `solutions` (`import_id`);