CREATE TABLE `report_parts` (
	`project_id` integer NOT NULL,
	`report` text NOT NULL,
	`list` text NOT NULL,
	`number` integer NOT NULL,
	`items` text NOT NULL,
	PRIMARY KEY(`project_id`, `report`, `list`, `number`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);--> statement-breakpoint
-- These held their lists. They are worked out again when next asked for.
DELETE FROM `reports` WHERE name LIKE 'firstError %';
