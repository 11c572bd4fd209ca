/** The key that marks a model's labels in formats that have no field for an annotation's kind. */
export const MODEL_LABEL_KEY = "is_model_label";
