CREATE TABLE `join_links` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`secret` text NOT NULL,
	`consent` text NOT NULL,
	`max_people` integer NOT NULL,
	`expires_at` integer NOT NULL,
	`completion_codes` text,
	`revoked_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `join_links_secret_unique` ON `join_links` (`secret`);--> statement-breakpoint
CREATE TABLE `participants` (
	`project_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`link_id` integer NOT NULL,
	`participant_id` text,
	`study_id` text,
	`submission_id` text,
	`consent` text NOT NULL,
	`joined_at` integer NOT NULL,
	PRIMARY KEY(`user_id`, `project_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`link_id`) REFERENCES `join_links`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `participants_id` ON `participants` (`project_id`,`participant_id`);--> statement-breakpoint
CREATE INDEX `participants_link` ON `participants` (`link_id`);--> statement-breakpoint
CREATE TABLE `allowed_models` (
	`project_id` integer NOT NULL,
	`model` text NOT NULL,
	PRIMARY KEY(`project_id`, `model`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`model`) REFERENCES `models`(`name`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`webhook` text NOT NULL,
	`project_id` integer NOT NULL,
	`type` text NOT NULL,
	`body` text NOT NULL,
	`created_at` integer NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`due_at` integer,
	`delivered_at` integer,
	`outcome` text,
	FOREIGN KEY (`webhook`) REFERENCES `webhooks`(`name`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `deliveries_due` ON `deliveries` (`webhook`,`due_at`);--> statement-breakpoint
CREATE INDEX `deliveries_event` ON `deliveries` (`project_id`,`type`,`created_at`);--> statement-breakpoint
CREATE TABLE `webhooks` (
	`name` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`secret_env` text NOT NULL,
	`project_id` integer,
	`events` text,
	`disabled_at` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `links` ADD `skips_sign_on` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `sign_on_issuer` text;--> statement-breakpoint
ALTER TABLE `users` ADD `sign_on_subject` text;--> statement-breakpoint
CREATE UNIQUE INDEX `users_sign_on` ON `users` (`sign_on_issuer`,`sign_on_subject`);--> statement-breakpoint
ALTER TABLE `members` ADD `passed_in` integer;